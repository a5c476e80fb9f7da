import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { postJson } from "../../lib/capture/network.ts";
import { serve } from "../support/site.ts";
import { redirect } from "./reader.ts";

test("JSON is posted through the guard, and a redirect is a failure that does not repeat the address", async () => {
  const received = [];
  const { origin } = await serve({
    "/hook": async (request, response) => {
      received.push([request.method, request.headers["content-type"], await text(request)]);
      response.writeHead(204).end();
    },
    "/s3cr3t": redirect("/hook"),
  });
  const allowed = { allowPrivate: true, env: {} };
  await expect(postJson(`${origin}/hook`, {}, { env: {} })).rejects.toThrow(/loopback/);
  await expect(postJson(`${origin}/s3cr3t`, {}, allowed)).rejects.toThrow(/^127[\d.:]+ did not accept.*302/);
  await postJson(`${origin}/hook`, { text: "é" }, allowed);
  expect(received).toEqual([["POST", "application/json", '{"text":"é"}']]);
});
