@import dev.threeply.report.pages.Page
@import java.util.List
@param List<Page.Fact> flags
@if(!flags.isEmpty())
  <div class="flags">
    <span>Flags on some figures:</span>
    @for(Page.Fact flag : flags)
      <details class="printed"><summary>${flag.name()}</summary>${flag.values().getFirst()}</details>
    @endfor
  </div>
@endif
