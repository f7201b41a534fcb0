@import dev.threeply.report.analysis.Finding
@import java.util.List
@param List<Finding> findings
@for(Finding finding : findings)
  <div class="finding">
    <p class="lead">${finding.lead()}</p>
    <ul>
      @for(String detail : finding.details())
        <li>${detail}</li>
      @endfor
    </ul>
  </div>
@endfor
