@import dev.threeply.report.analysis.Finding
@import dev.threeply.report.pages.Page
@param Page.Chapter chapter
<section id="${chapter.title().anchor()}" class="chapter">
  <h2>${chapter.title().scenario()} <small>${chapter.title().machine()}</small></h2>
  <p class="question">${chapter.title().question()}</p>
  @for(Finding finding : chapter.answer())
    <p class="lead">${finding.lead()}</p>
  @endfor
  <div class="charts">
    @for(Page.Figure figure : chapter.figures())
      @template.report.figure(figure = figure)
    @endfor
  </div>
  @template.report.findings(findings = chapter.more())
  @template.report.table(table = chapter.details().table())
  <ul class="notes">
    @for(String note : chapter.details().notes())
      <li>${note}</li>
    @endfor
  </ul>
  <div class="flags">
    @template.report.facts(facts = chapter.details().flags())
  </div>
  @template.report.facts(facts = chapter.details().facts())
  @for(String command : chapter.details().commands())
    <dl><dt>Run it again</dt><dd><code>${command}</code></dd></dl>
  @endfor
</section>
