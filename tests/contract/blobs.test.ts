import { localBlobStore } from "#server/store/blobs.ts";
import { createTestFolder } from "#tests/support/database.ts";
import { ageLocalFiles } from "#tests/support/stored-files.ts";
import { blobContract } from "./blobs/contract.ts";

blobContract(async () => {
  const home = await createTestFolder();
  return { blobs: localBlobStore(home), age: () => ageLocalFiles(home) };
});
