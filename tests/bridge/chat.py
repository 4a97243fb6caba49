"""A model of Foundry's chat log, and of what the module does to it."""

from suture_kernel.protocol import requests, syncing


class Chat:
    def __init__(self, table):
        self.table = table
        self.messages = {}
        """Oldest first: each one's public stories, or None for a whisper."""

    def deliver(self):
        """Returns the ids of the messages that it made."""
        made = []
        while cards := self.table.send(syncing.Outbox(())).reply["cards"]:
            gone = tuple(card["id"] for card in cards if not card["new"] and card["id"] not in self.messages)
            for card in (card for card in cards if card["id"] not in gone):
                if card["withdrawn"]:
                    self.messages.pop(card["id"], None)
                    continue
                made += [] if card["id"] in self.messages else [card["id"]]
                self.messages[card["id"]] = self._stories(card)
            posted = {card["id"]: card["version"] for card in cards}
            self.table.send(syncing.Report(posted=posted, deleted=gone))
        return made

    def _stories(self, card):
        if card["public"] and card["public"]["round"]:
            return [*(self.messages.get(card["id"]) or ())[: card["kept"]], *card["lines"]]
        return card["public"] and [card["public"]]

    def reports(self, id):
        return self.table.send(requests.Cards((id,))).reply["reports"][id]

    def read(self):
        """For each message, what the players read and what the GM does."""
        self.deliver()
        return [
            (
                public and " | ".join(map(wording, public)),
                [wording(report["story"]) for report in self.reports(id)],
            )
            for id, public in self.messages.items()
        ]

    def gm_reads(self):
        return [" | ".join(stories) for _, stories in self.read()]

    def players_read(self):
        return [public for public, _ in self.read() if public]

    def id_of(self, words):
        self.deliver()
        (id,) = [id for text, id in zip(self.gm_reads(), self.messages, strict=True) if words in text]
        return id

    def delete(self, words):
        del self.messages[self.id_of(words)]

    def press(self, request, words):
        (report,) = [each for each in self.reports(self.id_of(words)) if words in wording(each["story"])]
        return self.table.send(request(report["root"]))


def wording(story):
    passages = (
        f"{each['name']}: {each['text']}" + (" {}>{}".format(*each["hp"]) if each["hp"] else "")
        for each in story["passages"]
    )
    return " ".join((f"{story['title']}{' (undone)' if story['undone'] else ''}.", *passages))
