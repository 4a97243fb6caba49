import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from suture_bridge.data_folder import campaign_file
from suture_engine.model.commands import Hit
from suture_kernel.storage.codec import default_codec
from suture_kernel.storage.copies import check_campaign
from suture_kernel.storage.database import reading
from suture_kernel.storage.journal import Journal
from tests.bridge.durable.process import DaemonProcess

IN_FLIGHT = 3
HP = 1_000_000


class Striker:
    """Its Nth command hits two patients for N, so the journal shows which ran, how often, and if whole."""

    def __init__(self, campaign, name):
        self.campaign, self.patients = campaign, (f"{name}1", f"{name}2")
        self.sent, self.replies = 0, {}

    async def admit(self, daemon):
        code = "\n".join(f"add {patient} hp={HP} no-bleed no-stun" for patient in self.patients)
        assert (await (await daemon.program(self.campaign)).execute(code))["status"] == "ok"

    async def send(self, number):
        code = "\n".join(f"hit {patient} {number}" for patient in self.patients)
        await self.peer.send("execute_request", {"code": code}, id=f"{self.patients[0]}-{number}")

    async def hear(self):
        frame = await self.peer.receive()
        number, reply = int(frame["parent_header"]["msg_id"].rpartition("-")[2]), frame["content"]
        assert reply["status"] == "ok", reply
        assert self.replies.setdefault(number, reply) == reply

    async def catch_up(self, daemon):
        """The last acknowledged command is sent again too, as if its reply had gone astray."""
        self.peer = await daemon.program(self.campaign)
        acknowledged = len(self.replies)
        assert await self.damage_taken() in map(triangle, range(acknowledged, self.sent + 1))
        for number in range(max(acknowledged, 1), self.sent + 1):
            await self.send(number)
            await self.hear()
        assert await self.damage_taken() == triangle(self.sent)

    async def damage_taken(self):
        first, second = [await self.peer.hp(patient) for patient in self.patients]
        assert first == second
        return HP - first

    async def strike_until_killed(self, heard):
        with suppress(ConnectionClosed):
            while True:
                while self.sent - len(self.replies) < IN_FLIGHT:
                    self.sent += 1
                    await self.send(self.sent)
                await self.hear()
                heard.release()


def triangle(number):
    return number * (number + 1) // 2


@pytest.mark.parametrize("kills", [20, pytest.param(200, marks=pytest.mark.slow)])
async def test_every_command_is_there_exactly_once_after_kills_under_load(tmp_path, kills):
    random = Random(6)
    strikers = [Striker("tomb", "ann"), Striker("tomb", "bob"), Striker("crypt", "cy")]
    async with DaemonProcess(tmp_path) as daemon:
        for striker in strikers:
            await striker.admit(daemon)
    for _ in range(kills):
        async with DaemonProcess(tmp_path) as daemon, asyncio.timeout(60):
            await asyncio.gather(*(striker.catch_up(daemon) for striker in strikers))
            heard = asyncio.Semaphore(0)
            async with asyncio.TaskGroup() as load:
                for striker in strikers:
                    load.create_task(striker.strike_until_killed(heard))
                for _ in range(random.randrange(4)):
                    await heard.acquire()
                await asyncio.sleep(random.uniform(0, 0.005))
                daemon.kill()
    async with DaemonProcess(tmp_path) as daemon:
        for striker in strikers:
            await striker.catch_up(daemon)

    hits = Counter()
    for file in (campaign_file(tmp_path, campaign) for campaign in ("tomb", "crypt")):
        check_campaign(file, history=True)
        with reading(file) as database:
            journal = Journal(database, default_codec())
            commands = [journal.get(seq).command for seq in range(1, journal.last_seq() + 1)]
        hits.update((each.patient, each.amount) for each in commands if isinstance(each, Hit))
    assert hits == Counter(
        (patient, number + 1) for each in strikers for patient in each.patients for number in range(each.sent)
    )
    assert hits.total() >= kills * len(strikers)


async def test_a_campaign_that_was_killed_as_it_was_made_is_not_taken_for_a_damaged_one(tmp_path):
    random = Random(6)
    for life in range(15):
        async with DaemonProcess(tmp_path) as daemon:
            peer = await daemon.program(f"tomb {life}")
            assert (await peer.execute("add Ann"))["status"] == "ok"
            peer = await daemon.open()
            await peer.send("connect_request", {"token": daemon.token, "campaign": f"tomb {life + 1}"})
            await asyncio.sleep(random.uniform(0, 0.01))
