/** Sizes are in bytes and times in milliseconds. */
export const LIMITS = {
  /** Of one reading, compressed or not. */
  size: 64 * 2 ** 20,
  /** Silence from a server. */
  stall: 20_000,
  /** One request, from start to end. */
  request: 120_000,
  /** Between two requests to a host. The wait before a retry starts at twice this and doubles. */
  pause: 200,
  /** The most that Crawl-delay or Retry-After can make us wait. */
  wait: 30_000,
  /** How long one page of paged data waits out a rate limit, or an index that is loading. */
  patience: 300_000,
  tries: 3,
  redirects: 10,
  /** Of paged data. */
  pages: 500,
};

export type Limits = typeof LIMITS;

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
