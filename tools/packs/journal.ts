import { posix } from "node:path";
import { Marked } from "marked";
import { PAGES, type Page, freshPage } from "../manual/pages";
import { MODULE_ID } from "../project";
import { t } from "../row-words";
import { type PackDocument, identity, sortAt } from "./documents";

export const JOURNAL_PACK = "rules";

const HTML_FORMAT = 1;
const ENTRY = identity("journal", JOURNAL_PACK);

const pageIdentity = ({ id }: Page): PackDocument => identity("journal.pages", id, ENTRY._id);

/** Foundry's form of a link. A file of the repository is out of reach there, so only its label is left. */
function linkFrom(page: Page, href: string, label: string): string {
  const path = posix.join(posix.dirname(page.path), href.replace(/#.*/, ""));
  const target = PAGES.find((other) => other.path === path);
  if (!target) return label;
  const entry = `Compendium.${MODULE_ID}.${JOURNAL_PACK}.JournalEntry.${ENTRY._id}`;
  return `@UUID[${entry}.JournalEntryPage.${pageIdentity(target)._id}]{${label}}`;
}

function htmlOf(page: Page, markdown: string): string {
  const marked = new Marked({
    renderer: {
      html: () => "",
      link({ href, tokens }) {
        return URL.canParse(href) ? false : linkFrom(page, href, this.parser.parseInline(tokens));
      },
    },
  });
  return marked.parse(markdown, { async: false });
}

async function journalPageOf(page: Page, index: number): Promise<PackDocument> {
  const [, name, body = ""] = /^# (.+)([^]*)/.exec(await freshPage(page)) ?? [];
  if (!name) throw new Error(`${page.path} must open with its title.`);
  return {
    ...pageIdentity(page),
    name,
    type: "text",
    sort: sortAt(index),
    title: { show: true, level: 1 },
    text: { format: HTML_FORMAT, content: htmlOf(page, body) },
  };
}

export async function journalDocuments(): Promise<PackDocument[]> {
  return [{ ...ENTRY, name: t("compendium.rules"), pages: await Promise.all(PAGES.map(journalPageOf)) }];
}
