import type { Content, Reply, RequestName } from "../protocol";
import { LinkLost, newId, type Socket } from "./socket";

interface Job {
  /** Something that happened at the table. It outlives a lost link, and is sent again under its id. */
  isEvent: boolean;
  send(socket: Socket, epoch: number | null): Promise<void>;
  fail(error: unknown): void;
}

/** Requests go one at a time, in the order made, because each carries sheets as they then stood. */
export class RequestQueue {
  #jobs: Job[] = [];
  #route: { socket: Socket; epoch: number | null } | null = null;
  #sending = false;

  add<N extends RequestName>(name: N, content: Content<N>, isEvent: boolean): Promise<Reply<N>> {
    const id = newId();
    return new Promise((resolve, fail) => {
      const send = async (socket: Socket, epoch: number | null) =>
        resolve(await socket.request(name, content, { id, epoch }));
      this.#jobs.push({ isEvent, send, fail });
      void this.#drain();
    });
  }

  open(socket: Socket, epoch: number | null): void {
    this.#route = { socket, epoch };
    void this.#drain();
  }

  /** A GM's command is not kept: arriving an hour late, it could repeat what they have done by hand. */
  close(): void {
    this.#route = null;
    for (const job of this.#jobs) if (!job.isEvent) job.fail(new LinkLost());
    this.#jobs = this.#jobs.filter((job) => job.isEvent);
  }

  dropEvents(): void {
    this.#jobs = this.#jobs.filter((job) => !job.isEvent);
  }

  async #drain(): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    for (let job = this.#jobs[0]; job && this.#route; job = this.#jobs[0]) {
      const { socket, epoch } = this.#route;
      try {
        await job.send(socket, epoch);
      } catch (error) {
        if (error instanceof LinkLost) {
          if (this.#route?.socket === socket) this.close();
          continue;
        }
        job.fail(error);
      }
      if (this.#jobs[0] === job) this.#jobs.shift();
    }
    this.#sending = false;
  }
}
