import type { Session } from "#db/client.ts";

export type Table = { name: string; columns: string[] };

/** The tables that the database has, with the columns that hold data of their own. Extensions' are not among them. */
export async function readTables(session: Session): Promise<Table[]> {
  const tables = await session<Table[]>`
    select relname::text as name, array(
      select attname::text from pg_attribute
      where attrelid = class.oid and attnum > 0 and not attisdropped and attgenerated = ''
      order by attnum) as columns
    from pg_class as class join pg_namespace as space on space.oid = relnamespace
    where nspname = current_schema() and relkind = 'r' and not exists (
      select from pg_depend where classid = 'pg_class'::regclass and objid = class.oid and deptype = 'e')
    order by relname`;
  return [...tables];
}

/** Makes COPY's text mean the same on every server, whatever its own settings are. */
export async function pinCopySettings(session: Session): Promise<void> {
  await session`
    select set_config('datestyle', 'ISO, YMD', false), set_config('intervalstyle', 'postgres', false),
           set_config('timezone', 'UTC', false), set_config('extra_float_digits', '3', false),
           set_config('row_security', 'off', false)`;
}

export const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const copyTarget = ({ name, columns }: Table): string =>
  `${quote(name)} (${columns.map(quote).join(", ")})`;
