@import dev.threeply.report.pages.Page
@import java.util.List
@param List<Page.Fact> facts
@for(Page.Fact fact : facts)
  <dl>
    <dt>${fact.name()}</dt>
    @for(String value : fact.values())
      <dd>${value}</dd>
    @endfor
  </dl>
@endfor
