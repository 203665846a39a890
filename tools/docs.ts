import { writeFileSync } from "node:fs";
import { PAGES, formattedPage } from "./manual/pages";
import { fromRoot } from "./project";

for (const page of PAGES) writeFileSync(fromRoot(page.path), await formattedPage(page));
