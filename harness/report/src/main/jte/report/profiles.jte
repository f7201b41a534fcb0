@import dev.threeply.report.pages.Page
@import dev.threeply.report.pages.ProfileSection
@import java.util.List
@param List<ProfileSection> profiles
<section id="_profiles">
  <h2>Profiles</h2>
  <p class="prose">${Page.ABOUT_PROFILES}</p>
  @for(ProfileSection profile : profiles)
    <h3>${profile.heading()}</h3>
    <p class="prose">${profile.note()}</p>
    @for(var table : profile.tables())
      @template.report.table(table = table)
    @endfor
    @if(!profile.flameGraph().isEmpty())
      <p><a href="${profile.flameGraph()}">Open the flame graph on its own</a></p>
      <%-- In a sandboxed frame, Chromium gives the graph's script a width of zero. --%>
      <iframe class="flame" title="Flame graph of ${profile.heading()}" src="${profile.flameGraph()}"></iframe>
    @endif
  @endfor
</section>
