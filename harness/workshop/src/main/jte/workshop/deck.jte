@import dev.threeply.report.pages.Page
@import dev.threeply.workshop.slides.Slide
@param java.util.List<Slide> slides
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="${Page.MAKER}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>threeply workshop</title>
@template.workshop.deckStyle()
</head>
<body>
@for(Slide slide : slides)
  <section class="${slide.style()}">
    <%-- The Markdown renderer escaped its text. --%>
    $unsafe{slide.html()}
    <aside>@for(String note : slide.notes())<p>${note}</p>@endfor</aside>
  </section>
@endfor
<div id="notes" role="note" hidden></div>
@template.workshop.deckScript()
</body>
</html>
