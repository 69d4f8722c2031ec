// The game's module, which answers at once on the page's own thread.

import { instantiate } from "./module.ts";
import type { Direction, GameCalls, Message, Position, Scene } from "./protocol.ts";

/** Holds one game. A refused request throws the library's message. */
export type Game = <Name extends keyof GameCalls>(
  name: Name,
  request: GameCalls[Name]["request"],
) => GameCalls[Name]["reply"];

export async function createGame(module: WebAssembly.Module): Promise<Game> {
  const send = await instantiate(module);
  return (name, request) => {
    const messages: Message[] = [];
    send({ [name]: request }, (message) => messages.push(message));
    const { reply, error } = messages[0] as { reply: never; error?: string };
    if (error !== undefined) throw new Error(error);
    return reply;
  };
}

/** WebAssembly has no source of chance, so seeds come from here. */
export function freshSeed(): string {
  return String(crypto.getRandomValues(new Uint32Array(1))[0]);
}

/** The scene after a legal `move`, with a new tile at random. */
export function afterMove(game: Game, position: Position, move: Direction): Scene {
  game("start_from", { position, seed: freshSeed() });
  return game("step", { moves: [move] }).scene;
}
