// The files of one release, whose names `tools/bundle.ts` fills in.

export interface Download {
  url: string;
  bytes: number;
}

export interface Files {
  game: Download;
  engine: Download;
  worker: Download;
  /** By the board's size. */
  networks: Record<string, Download>;
}

export interface Release {
  /** A copy of `index.html` under a name that no other release has. */
  page: string;
  /** What the page needs to start. */
  shell: string[];
  /** What it fetches itself, behind the game. */
  later: string[];
}

/** Holds the files of every release that is still in use. */
export const CACHE = "tfe";
