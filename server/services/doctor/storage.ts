import type { Config } from "#lib/contracts/config.ts";
import type { Env } from "../../env.ts";
import { blobsFolder, localBlobStore } from "../../store/blobs.ts";
import { openBlobs } from "../../store/open-blobs.ts";
import { type Finding, failure, note, ok } from "./finding.ts";
import { checkFolder } from "./settings.ts";

const NAME = "Files";

/** A bucket is written to, read and deleted from for real. */
export async function checkStorage(env: Env, { storage }: Config): Promise<Finding> {
  if (!storage) return checkFolder(NAME, blobsFolder(env.home), "MELEE_HOME");
  const { bucket, prefix, endpoint = "Amazon S3" } = storage;
  const place = `s3://${bucket}/${prefix}, at ${endpoint}`;
  try {
    const blobs = openBlobs(env, { storage });
    await blobs.probe();
    // Listing uploads takes a permission of its own, which nothing else would miss before the hourly clearing.
    await blobs.drafts(new Date(0));
  } catch (error) {
    const found = failure(NAME, error, "Correct `storage` in melee.yaml.");
    return { ...found, detail: `${place}. ${found.detail}` };
  }
  for await (const _ of localBlobStore(env.home).list()) {
    const detail = `${place}. Some are still in ${blobsFolder(env.home)}, where other machines cannot read them.`;
    return note(NAME, detail, "melee storage move");
  }
  return ok(NAME, place);
}
