@import dev.threeply.report.pages.Page
@import java.util.List
@param List<Page.Fact> facts
<dl>
  @for(Page.Fact fact : facts)
    <dt>${fact.name()}</dt>
    @for(String value : fact.values())
      <dd>${value}</dd>
    @endfor
  @endfor
</dl>
