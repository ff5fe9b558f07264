// A lazaretd of the test's own, with its own PostgreSQL and one user for each role.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const root = fileURLToPath(new URL("../..", import.meta.url));
const program = (name) => resolve(root, process.env.LAZARET_BIN ?? "build/bin", name);
const run = promisify(execFile);
const START_MS = 60_000;

const USERS = {
  clerk: ["importer", "reviewer"],
  reviewer: ["reviewer"],
  controller: ["approver"],
  auditor: ["auditor"],
};

export const example = (name) => join(root, "examples", name);

export class Server {
  tokens = {};

  static async start(...flags) {
    const server = new Server();
    try {
      await server.#launch(flags);
      for (const [name, roles] of Object.entries(USERS)) {
        server.tokens[name] = (await server.call("admin", "AddUser", { name, roles })).token;
      }
      return server;
    } catch (error) {
      await server.stop();
      throw error;
    }
  }

  async #launch(flags) {
    this.folder = await mkdtemp(join(tmpdir(), "lazaret-browser-"));
    await chmod(this.folder, 0o755); // under root, PostgreSQL runs as another user
    this.data = join(this.folder, "data");
    const places = ["--data", this.data, "--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"];
    this.process = spawn(program("lazaretd"), [...places, "--log-level", "warning", ...flags], {
      stdio: ["ignore", "ignore", "inherit"],
    });
    await once(this.process, "spawn");
    const read = (name) =>
      readFile(join(this.data, name), "utf8").then(
        (text) => text.trim(),
        () => "",
      );
    const isUp = async () => (await read("console")) && (await read("address"));
    for (const deadline = Date.now() + START_MS; !(await isUp()); await sleep(50)) {
      if (this.process.exitCode !== null || Date.now() > deadline) throw new Error("lazaretd did not start");
    }
    this.url = new URL(await read("console")).origin;
    this.address = await read("address");
    this.tokens.admin = await read("admin.token");
  }

  async stop() {
    if (this.process?.kill()) await once(this.process, "exit");
    await rm(this.folder, { recursive: true, force: true });
  }

  async #post(user, path, type, body) {
    const headers = { Authorization: `Bearer ${this.tokens[user]}`, "Content-Type": type };
    const response = await fetch(this.url + path, { method: "POST", headers, body });
    const answer = await response.json();
    if (!response.ok) throw new Error(`${path}: ${answer.code}: ${answer.message}`);
    return answer;
  }

  /** Calls the API as curl would. */
  call(user, name, request = {}) {
    return this.#post(user, `/lazaret.v1.Lazaret/${name}`, "application/json", JSON.stringify(request));
  }

  cli(user, ...words) {
    return run(program("lazaret"), words, { env: { LAZARET_SERVER: this.address, LAZARET_TOKEN: this.tokens[user] } });
  }

  /** Registers the example's definition under a name, with a table of that name. */
  async definePayments(name) {
    const toml = (await readFile(example("payments.toml"), "utf8")).replace(/payments"/g, `${name}"`);
    await this.call("admin", "Define", { toml, create_table: true });
  }

  /** Has the clerk submit a file, and returns its manifest's id. */
  async submit(definition, content, { name = `${definition}.csv`, ...rest } = {}) {
    const { upload_id } = await this.#post("clerk", `/upload?name=${encodeURIComponent(name)}`, "text/csv", content);
    return (await this.call("clerk", "Import", { upload_id, definition, ...rest })).manifest_id;
  }

  async waitFor(manifest_id) {
    for (;;) {
      const { manifests } = await this.call("clerk", "ListManifests");
      const { status } = manifests.find((manifest) => manifest.manifest_id === manifest_id);
      if (!["STARTING", "STARTED", "STOPPING"].includes(status)) return manifest_id;
      await sleep(50);
    }
  }

  /** Imports the example into a table of its own. Lines 8, 11 and 13 are rejected. */
  async importExample(name, options) {
    await this.definePayments(name);
    return this.waitFor(await this.submit(name, await readFile(example("payments.csv")), options));
  }

  /** The rows of a query, each as its values joined by "|". */
  async rows(query) {
    const { stdout } = await run(program("lazaretd"), ["sql", "--data", this.data, "-At", "-c", query]);
    return stdout.split("\n").filter(Boolean);
  }
}
