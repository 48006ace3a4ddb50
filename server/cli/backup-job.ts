import type { BackupReport } from "#lib/contracts/backup.ts";
import { formatBytes, plural } from "#lib/display/number.ts";
import type { Job } from "../services/backups/job.ts";
import { printable, tell } from "./output.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const PROGRESS_MS = 5000;

/** Shows the progress of a backup or a restore, and then its notes. A signal makes it undo what it has done. */
export async function followJob(work: (job: Job) => Promise<BackupReport>): Promise<BackupReport> {
  const stopped = new AbortController();
  const stop = (): void => stopped.abort();
  for (const signal of SIGNALS) process.on(signal, stop);

  let bytes = 0;
  const timer = setInterval(() => bytes > 0 && tell(`  ${formatBytes(bytes)} so far`), PROGRESS_MS);
  try {
    const report = await work({
      signal: stopped.signal,
      onStage(doing) {
        bytes = 0;
        tell(`${doing}…`);
      },
      onBytes(count) {
        bytes += count;
      },
    });
    for (const note of report.notes) tell(printable(note));
    return report;
  } finally {
    clearInterval(timer);
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}

/** "1,204 rows and 31 stored files (2.1 MB), as of 2026-03-01 04:00 UTC" */
export function describeContents({ rows, files, bytes, createdAt }: BackupReport): string {
  const time = `${createdAt.slice(0, 10)} ${createdAt.slice(11, 16)} UTC`;
  return `${plural(rows, "row")} and ${plural(files, "stored file")} (${formatBytes(bytes)}), as of ${time}`;
}
