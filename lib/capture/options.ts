/** Sizes are in bytes and times in milliseconds. */
export interface Limits {
  /** Of one reading, compressed or not. */
  size: number;
  /** Silence from a server. */
  stall: number;
  /** One request, from start to end. */
  request: number;
  /** Between two requests to a host. The wait before a retry starts at twice this and doubles. */
  pause: number;
  /** The most that Crawl-delay or Retry-After can make us wait. */
  wait: number;
  /** How long one page of paged data waits out a rate limit, or an index that is loading. */
  patience: number;
  tries: number;
  redirects: number;
  /** Of paged data. */
  pages: number;
}

export const LIMITS: Limits = {
  size: 64 * 2 ** 20,
  stall: 20_000,
  request: 120_000,
  pause: 200,
  wait: 30_000,
  patience: 300_000,
  tries: 3,
  redirects: 10,
  pages: 500,
};

export type Environment = Record<string, string | undefined>;

export interface NetworkOptions {
  /** Lets requests go to private, loopback and link-local addresses: all of them, or only those of these hosts. */
  allowPrivate?: boolean | readonly string[] | undefined;
  /** Where proxies, keys, the archive and the browser are named. By default, the process's environment. */
  env?: Environment | undefined;
  limits?: Partial<Limits> | undefined;
  /** A host's IP addresses. By default, from the system's resolver. */
  resolve?: ((host: string) => Promise<string[]>) | undefined;
  onProgress?: ((text: string) => void) | undefined;
}
