import { describe, expect, test } from "vitest";
import { checkedAddresses, checkedTarget, isPublic } from "../../lib/capture/connection.ts";
import { serve } from "../support/site.ts";
import { named, newReader, redirect } from "./reader.ts";

const REFUSED = { reading: null, failure: expect.stringContaining("allowPrivate") };
const words = (text) => text.trim().split(/\s+/);

// From IANA's registries of special-purpose addresses. These tests open no connection.
describe("which addresses are public", () => {
  test.each(
    words(`0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.0.9 169.254.0.1 172.16.0.1 172.31.255.255 192.0.0.1
      192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 ::ffff:7f00:1
      64:ff9b::a00:1 64:ff9b:1::1 2001::1 2001:db8::1 2002:7f00:1:: fc00::1 fd00::1 fe80::1 fec0::1 ff02::1`),
  )("not %s", (address) => expect(isPublic(address)).toBe(false));

  test.each(words("11.0.0.1 100.128.0.1 172.32.0.1 ::ffff:11.0.0.1 64:ff9b::b00:1 2a00::1"))("%s", (address) =>
    expect(isPublic(address)).toBe(true),
  );

  const resolvingTo = (...addresses) => ({ resolve: async () => addresses });
  const unresolved = { resolve: () => Promise.reject(new Error("ENOTFOUND")) };

  test("one private address among a name's public ones refuses it", async () => {
    await expect(checkedAddresses("a.example", resolvingTo("11.0.0.1", "10.0.0.1"))).rejects.toThrow("allowPrivate");
  });

  test("a proxy is given the name only where a certificate ties it down", async () => {
    expect(await checkedTarget("a.example", 443, resolvingTo("11.0.0.1"))).toBe("a.example");
    expect(await checkedTarget("a.example", 80, resolvingTo("11.0.0.1"))).toBe("11.0.0.1");
    expect(await checkedTarget("a.example", 443, unresolved)).toBe("a.example");
    await expect(checkedTarget("a.example", 80, unresolved)).rejects.toThrow("allowPrivate");
    await expect(checkedTarget("a.example", 443, resolvingTo("10.0.0.1"))).rejects.toThrow("allowPrivate");
    for (const host of ["wiki", "wiki.", "wiki.internal", "a.localhost"])
      await expect(checkedTarget(host, 443, unresolved)).rejects.toThrow("allowPrivate");
  });
});

test.each(words("127.0.0.1 2130706433 0x7f.1 127.1 [::ffff:127.0.0.1] [::1] site.example"))(
  "loopback spelled %s is sent nothing, and nothing is stored",
  async (host) => {
    const site = await serve({ "/": "rows" });
    const reader = newReader({ allowPrivate: false });
    expect(await reader.read(named(site, host))).toMatchObject(REFUSED);
    expect(site.requests).toEqual([]);
    expect(reader.store.recordPaths()).toEqual([]);
  },
);

test.each(["/a", "/robots.txt"])("a redirect from %s to a private address is not followed", async (path) => {
  const inner = await serve({ "/": "secret" });
  const site = await serve({ [path]: redirect(inner.origin) });
  const reader = newReader({ allowPrivate: ["site.example"] });
  expect(await reader.read(`${named(site, "site.example")}/a`)).toMatchObject(REFUSED);
  expect(inner.requests).toEqual([]);
});

test("a connection goes to the address that was checked, with no second look-up", async () => {
  // The system's resolver does not know this name, so only the guard's answer can lead to the site.
  const site = await serve({ "/": "rows" });
  const reader = newReader();
  expect(reader.text(await reader.read(named(site, "site.example")))).toBe("rows");
  expect(site.requests[1].headers.host).toMatch(/^site\.example:/);
});
