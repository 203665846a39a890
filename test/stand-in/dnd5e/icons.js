import { capitalize } from "./util.js";

/** A lettered placeholder for an icon under systems/dnd5e/icons/svg/, as SVG text; undefined for any other path. */
export function placeholderIcon(path) {
  const [, name, level = ""] = path.match(/systems\/dnd5e\/icons\/svg\/[a-z/]+\/([a-z-]+?)(?:-(\d))?\.svg$/) ?? [];
  if (!name) return undefined;
  const hue = [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 360, 0);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">
<rect width="64" height="64" rx="12" fill="hsl(${hue} 45% 30%)"/>
<text x="32" y="41" text-anchor="middle" font-family="sans-serif" font-size="26" font-weight="bold" fill="#fff">${
    capitalize(name).slice(0, level ? 2 : 3) + level
  }</text></svg>`;
}
