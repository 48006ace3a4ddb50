import { unzipSync } from "fflate";
import { Parser } from "htmlparser2";

const PACKAGE_LIMITS = { parts: 5000, unpackedBytes: 64 * 2 ** 20 };

export type Parts = Record<string, Uint8Array>;

/**
 * The parts of an Office file, which is a zip. Declared sizes are added up before a byte is unpacked, and a
 * part is never given more room than it declared, so a bomb gains nothing by lying.
 */
export function openPackage(bytes: Uint8Array): Parts {
  let parts = 0;
  let unpackedBytes = 0;
  try {
    unzipSync(bytes, {
      filter({ size, originalSize }) {
        parts += 1;
        unpackedBytes += Math.max(size, originalSize);
        return false;
      },
    });
    if (parts <= PACKAGE_LIMITS.parts && unpackedBytes <= PACKAGE_LIMITS.unpackedBytes)
      return unzipSync(bytes);
  } catch (cause) {
    throw new Error("It is damaged, has a password, or is not the kind of file that its name says.", {
      cause,
    });
  }
  throw new Error(
    parts > PACKAGE_LIMITS.parts ? "It has over 5,000 parts." : "It would unpack to over 64 MB.",
  );
}

export type Attributes = Record<string, string | undefined>;

type Visitor = {
  open?(name: string, attributes: Attributes): void;
  /** `text` is what came after the last tag that opened: all of it, for an element with none inside. */
  close?(name: string, text: string): void;
};

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Walks a part's elements by their names without prefixes. It reads no DTD, so no entity can expand. */
export function walkXml(part: Uint8Array | undefined, visitor: Visitor): void {
  let text = "";
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        text = "";
        visitor.open?.(localName(name), attributes);
      },
      ontext(piece) {
        text += piece;
      },
      onclosetag: (name) => visitor.close?.(localName(name), text),
    },
    { xmlMode: true },
  );
  parser.end(new TextDecoder().decode(part));
}

/** The attributes of each element with this name. */
export function elementsOf(part: Uint8Array | undefined, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  walkXml(part, { open: (name, attributes) => name === wanted && found.push(attributes) });
  return found;
}

/** A cell's text has `_x000D_` for a character that XML would lose (ECMA-376 part 1, §22.9.2.19). */
export function unescapeText(text: string): string {
  return text.replace(/_x([0-9A-Fa-f]{4})_/g, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
}
