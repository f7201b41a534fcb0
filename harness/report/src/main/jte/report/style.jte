<style>
@raw
  :root { color-scheme: only light; --ink: #16191d; --soft: #4a515a; --rule: #d9dde2; --flag: #8a4b00; }
  * { box-sizing: border-box; }
  html { font: clamp(16px, 1.15vw, 22px)/1.5 -apple-system, "Segoe UI", Arial, "Liberation Sans", sans-serif; color: var(--ink); background: #fff; }
  body { max-width: 84rem; margin: 0 auto; padding: 2rem clamp(1rem, 3vw, 3rem) 4rem; overflow-wrap: break-word; }
  h1 { font-size: 2.2rem; line-height: 1.2; margin: 0; }
  h2 { font-size: 1.65rem; line-height: 1.25; margin: 0 0 .4rem; }
  small { font-size: 1rem; font-weight: 400; color: var(--soft); }
  h3 { font-size: 1.15rem; margin: 1.5rem 0 .2rem; }
  p, ul { margin: 0; }
  a { color: #005a8f; text-underline-offset: .2em; }
  header p, .question { color: var(--soft); font-size: 1.1rem; margin: .2rem 0 .7rem; }
  section { margin-top: 2.2rem; padding-top: 1.2rem; border-top: 3px solid var(--ink); }

  .answer { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); align-items: start; gap: .4rem 1.5rem; padding: 1.1rem 0; break-inside: avoid; }
  .answer + .answer { border-top: 1px solid var(--rule); }
  .answer h3 { margin: 0; }
  .answer .question { font-size: 1rem; margin-top: 0; }
  .finding { margin-bottom: .7rem; break-inside: avoid; }
  .lead { font-weight: 600; }
  .finding ul, .notes { padding-left: 1.2rem; color: var(--soft); font-size: .92rem; }
  .notes { margin-bottom: .6rem; }

  .charts { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1rem; margin: 1.1rem 0 1.4rem; }
  figure { margin: 0; border: 1px solid var(--rule); border-radius: 6px; overflow: hidden; break-inside: avoid; }
  figure svg { display: block; width: 100%; height: auto; }

  .table { overflow-x: auto; margin: 1.1rem 0; }
  table { border-collapse: collapse; width: 100%; font-size: .88rem; font-variant-numeric: tabular-nums; }
  th, td { padding: .28rem .55rem; text-align: left; vertical-align: baseline; }
  th { border-bottom: 2px solid var(--ink); vertical-align: bottom; line-height: 1.2; }
  td { border-bottom: 1px solid var(--rule); }
  tr.group td { border-top: 2px solid #9aa1a9; }
  tbody tr:hover { background: #f3f5f7; }
  .chapter td.TEXT { white-space: nowrap; }
  .NUMBER { text-align: right; }
  td.FLAGS, .flags dt { color: var(--flag); }

  dl { display: grid; grid-template-columns: 9.5rem minmax(0, 1fr); gap: 0 1rem; margin: .2rem 0; font-size: .92rem; break-inside: avoid; }
  dt { font-weight: 600; }
  dd { grid-column: 2; margin: 0; color: var(--soft); }
  code { font: .95em ui-monospace, Menlo, Consolas, "Liberation Mono", monospace; color: var(--ink); background: #f0f2f4; padding: .15em .4em; border-radius: 4px; user-select: all; }

  @media screen and (max-width: 900px) {
    .answer, .charts { grid-template-columns: minmax(0, 1fr); }
  }
  @page { margin: 14mm; }
  @media print {
    html { font-size: 9.5pt; }
    body { padding: 0; }
    .chapter { break-before: page; margin-top: 0; }
    .charts { gap: .5rem; }
    .table { overflow: visible; }
    table { font-size: 7pt; }
    th, td { padding: .15rem .25rem; }
    .chapter td.TEXT { white-space: normal; }
    tr { break-inside: avoid; }
    h2, h3 { break-after: avoid; }
    a { color: inherit; text-decoration: none; }
  }
@endraw
</style>
