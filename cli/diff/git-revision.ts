// The files of a git revision, read from the repository's objects. Nothing in the checkout is touched.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { remember } from "../../runtime/memo.ts";
import { UsageError } from "../report.ts";

export class GitRevision {
  private readonly root: string;
  private readonly commit: string;
  private readonly known = new Map<string, Buffer | "absent" | "untracked">();

  /** Of the repository that holds this file. */
  constructor(revision: string, file: string) {
    const root = git(dirname(realPath(file)), ["rev-parse", "--show-toplevel"]);
    if (root === undefined) throw new UsageError(`--since needs a git repository, and '${file}' is in none`);
    this.root = realPath(root.toString().trimEnd());
    const commit = git(this.root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);
    if (commit === undefined) throw new UsageError(`'${revision}' is no revision of the repository at '${this.root}'`);
    this.commit = commit.toString().trim();
  }

  /** A file is untracked if git cannot know it: it is ignored, or lies outside the repository. */
  read(path: string): Buffer | "absent" | "untracked" {
    return remember(this.known, realPath(path), (real) => {
      const inside = relative(this.root, real).replaceAll("\\", "/");
      if (inside.startsWith("../") || isAbsolute(inside)) return "untracked";
      const bytes = git(this.root, ["cat-file", "blob", `${this.commit}:${inside}`]);
      if (bytes !== undefined) return bytes;
      if (!existsSync(real)) return "absent";
      const owner = git(dirname(real), ["rev-parse", "--show-toplevel"])?.toString().trimEnd();
      if (owner !== undefined && realPath(owner) !== this.root) return "untracked";
      return git(this.root, ["check-ignore", "--quiet", "--", inside]) ? "untracked" : "absent";
    });
  }
}

/** The file, or some of its folders, may be gone. */
function realPath(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) ? realpathSync(whole) : join(realPath(dirname(whole)), basename(whole));
}

/** Undefined if git refuses. */
function git(folder: string, args: readonly string[]): Buffer | undefined {
  // Loading the module would cost every other command 5 ms.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { status, stdout, error } = spawnSync("git", ["-C", folder, ...args], { maxBuffer: 2 ** 30 });
  if (error) throw new UsageError(`--since needs git: ${error.message}`);
  return status === 0 ? stdout : undefined;
}
