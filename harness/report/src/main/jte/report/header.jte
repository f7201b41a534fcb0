@import dev.threeply.formats.results.Row
@import dev.threeply.report.pages.Assets
@import java.util.List
@param String title
@param String summary
@param List<Row> rows
<header>
  <div>
    <h1>${title}</h1>
    <p>${summary}</p>
  </div>
  <button type="button" data-csv="${Assets.packedCsv(rows)}" hidden>Save the CSV</button>
</header>
