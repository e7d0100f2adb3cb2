// The link between a browser and the server: a proxy that can lag, fail and drop cookies.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** `outage` is "requests" or "replies": what is lost. `posts` has the fields of every POST. */
export async function startLink(serverUrl, refusesCookies) {
  const link = { lagMs: 0, outage: null, posts: [], refusals: 0 };
  const relay = async (asked, answer) => {
    const { method, headers, url } = asked;
    const [body, { lagMs, outage }] = [await buffer(asked), link];
    const isPost = method === "POST";
    if (isPost) link.posts.push(new URLSearchParams(String(body)));
    if (isPost) await sleep(lagMs / 2);
    if (isPost && outage === "requests") return answer.destroy();
    const onward = request(serverUrl + url, { method, headers, agent: false }).end(body);
    const [reply] = await once(onward, "response");
    const content = await buffer(reply);
    if (isPost) await sleep(lagMs / 2);
    if (isPost && outage === "replies") return answer.destroy();
    if (reply.statusCode === 422) link.refusals++;
    if (refusesCookies) delete reply.headers["set-cookie"];
    answer.writeHead(reply.statusCode, reply.headers).end(content);
  };
  const proxy = createServer((asked, answer) => relay(asked, answer).catch(() => answer.destroy()));
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  link.url = `http://127.0.0.1:${proxy.address().port}`;
  link.stop = () => proxy.close().closeAllConnections();
  return link;
}
