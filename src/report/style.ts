/** Only the page darkens its charts. Their own colours are light, so they stay light when saved or printed. */
export const STYLE = `
:root { --ink: #1a1a1a; --faint: #555; --paper: white; --tint: #f4f4f4; --rule: #ccc; --alert: #fdf1e7; --link: #005a8c; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e8e8e8; --faint: #b0b0b0; --paper: #1b1b1b; --tint: #292929; --rule: #555; --alert: #382a1e; --link: #7cc4ee; color-scheme: dark; }
  .chart svg > rect { fill: var(--paper); }
  .chart :is(.role-axis, .role-legend, .role-title) text { fill: var(--ink); }
  .chart .role-title-subtitle text { fill: var(--faint); }
  .chart .role-axis-grid line { stroke: #383838; }
  .chart [fill="#0072b2"] { fill: #3d9bff; }
  .chart [stroke="#0072b2"] { stroke: #3d9bff; }
  .chart [fill="#56b4e9"] { fill: #c9e9fb; }
  .chart [stroke="#56b4e9"] { stroke: #c9e9fb; }
  img { filter: invert(0.9); }
}
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 1240px; margin: 0 auto; padding: 1rem; }
h1 { margin: 0.3rem 0; font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 1.8rem 0 0.4rem; border-bottom: 1px solid var(--rule); }
h3 { margin: 1.6rem 0 0; font-size: 1.05rem; }
h1, h3, p, li, dd, figcaption { overflow-wrap: anywhere; }
p { margin: 0.4rem 0 0.8rem; }
small, figcaption { display: block; font-size: max(0.85em, 11px); color: var(--faint); }
nav { display: flex; flex-wrap: wrap; gap: 0 1em; font-size: 0.85rem; }
dl { display: grid; grid-template-columns: fit-content(30%) 1fr; gap: 0.3rem 1.2rem; }
dt { font-weight: 600; }
dd, figure { margin: 0; }
dd small { display: inline; margin-left: 0.6em; }
pre { background: var(--tint); padding: 0.6rem 0.8rem; white-space: pre-wrap; overflow-x: auto; user-select: all; }
pre span { display: inline-block; max-width: 100%; overflow-wrap: anywhere; }
a { color: var(--link); }
code { font: 0.85em ui-monospace, monospace; }
p code { white-space: nowrap; }
/* A table takes the width that it needs, and what stands beside it takes the rest or goes below. */
.first-screen, .side-by-side { display: flex; flex-wrap: wrap; gap: 0 2rem; align-items: start; }
.first-screen > div, .side-by-side > div { min-width: min(100%, 360px); max-width: 100%; }
.first-screen > div { flex: 1 1 auto; }
.first-screen > div + div { flex: 100 1 440px; }
.with-boards > div { flex-basis: 100%; }
.tables > p, .tables > small, .hint, .definitions, .warning { contain: inline-size; }
.first-screen p, .side-by-side p { font-size: 0.92rem; line-height: 1.4; margin: 0.5rem 0 0.2rem; }
.first-screen pre { margin: 0; padding: 0.2rem 0.6rem; }
.first-screen small, .side-by-side small { font-size: 0.78rem; line-height: 1.35; }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(max(min(100%, 345px), 40%), 1fr)); gap: 0 0.5rem; margin-top: 0.5rem; }
.tables table { line-height: 1.35; }
.tables figure { display: inline-block; padding: 0.2rem 0; }
.tables img { margin-left: auto; }
.warning ul { margin: 0; padding-left: 1.2rem; font-size: 0.92rem; }
.warning { border-left: 4px solid #d55e00; background: var(--alert); padding: 0.1rem 0.8rem; margin: 0.8rem 0; }
.methods { user-select: all; }
.warning pre { background: var(--paper); margin: 0 0 0.6rem; }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 400px), 1fr)); gap: 1.2rem 2rem; }
.chart { overflow-x: auto; }
.chart svg { display: block; min-width: var(--narrowest); max-width: 100%; height: auto; }
.run { display: flex; flex-wrap: wrap; gap: 1rem; }
.run .chart { max-width: min(100%, 365px); }
.chart .mark-text { pointer-events: none; }
.chart button { font: inherit; font-size: 0.8rem; color: var(--link); background: none; border: 0; padding: 0.3rem; cursor: pointer; }
img { display: block; image-rendering: pixelated; outline: 1px solid var(--rule); }
.boards { display: flex; flex-wrap: wrap; gap: 1rem; align-content: start; }
.boards figure { width: 256px; }
.objects { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(9.5em, 45%), 1fr)); gap: 1rem; margin: 1rem 0; }
.objects figure { display: grid; grid-template-rows: 68px auto; align-items: start; }
.objects b { color: var(--ink); }
.find { display: grid; grid-template-columns: 64px minmax(0, 1fr); gap: 1rem; margin: 0.8rem 0; }
.find p, .find pre { margin: 0 0 0.3rem; }
.find pre { padding: 0.2rem 0.6rem; }
.frame { margin: 0.3rem 0; }
.scrolls { overflow: auto; max-height: 80vh; }
/* A figure at the edge must not pass for a whole one. */
.frame:not(.fits, .at-end) .scrolls { mask-image: linear-gradient(to left, transparent, black 2.5rem); }
.frame:not(.fits) { border-right: 2px dashed var(--rule); }
.tight table { font-size: 11px; }
.fits .scrolls { overflow: visible; max-height: none; }
.fits .hint, .short .hint span { display: none; }
table { border-spacing: 0; font: 0.8rem/1.5 Helvetica, Arial, sans-serif; }
th, td { padding: 0.05rem 0.4rem; text-align: right; background: var(--paper); }
td { white-space: nowrap; }
thead { position: sticky; top: 0; z-index: 2; vertical-align: bottom; white-space: pre-line; }
th[scope] { position: sticky; left: 0; z-index: 1; text-align: left; }
th[scope="row"] { font-weight: normal; }
th[scope] span { display: inline-block; max-width: min(26em, 45vw); vertical-align: top; }
.long { overflow-wrap: anywhere; }
.prose { text-align: left; white-space: normal; min-width: 11em; max-width: 22em; }
td.prose { overflow-wrap: anywhere; }
.prose pre, .first-screen .prose pre { margin: 0; padding: 0; background: none; }
tbody tr:nth-child(odd) > * { background: var(--tint); }
@media screen and (max-width: 500px) {
  body { padding: 1rem 0.6rem; }
  th, td { padding: 0.05rem 0.25rem; }
}
@page { margin: 14mm; }
@media print {
  body { font-size: 10pt; padding: 0; }
  .charts, .panels { grid-template-columns: 1fr 1fr; }
  .first-screen, .side-by-side { display: block; }
  .chart button, nav { display: none; }
  .chart svg { min-width: 0; }
  .frame:not(.fits) { border: 0; }
  .frame:not(.fits, .at-end) .scrolls { mask-image: none; }
  figure, article, tr, p, .warning, .find { break-inside: avoid; }
  h2, h3, h2 + p { break-after: avoid; }
  .hint { display: none; }
  .prose { min-width: 7em; }
  .scrolls { overflow: visible; max-height: none; container-type: inline-size; }
  thead, th[scope] { position: static; }
  /* Cells wrap only between words, and the type is small enough for the longest of each column to fit. */
  table, .tight table { font-size: min(7pt, 100cqw / var(--letters) / 0.62); }
  th, td { padding: 0.1em 0.3em; white-space: normal; }
  thead th { font-weight: normal; white-space: pre-line; }
}`;
