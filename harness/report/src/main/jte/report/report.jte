@import dev.threeply.report.pages.Page
@param Page page
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="${Page.MAKER}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>threeply report</title>
@template.report.style()
</head>
<body>
<header>
  <h1>threeply report</h1>
  <p>${page.summary()}</p>
</header>
<main>
<section id="_findings">
  <h2>Findings</h2>
  @for(Page.Chapter chapter : page.chapters())
    <article class="answer">
      <div>
        <h3><a href="#${chapter.title().anchor()}">${chapter.title().scenario()}</a> <small>${chapter.title().machine()}</small></h3>
        <p class="question">${chapter.title().question()}</p>
        @template.report.findings(findings = chapter.answer())
      </div>
      @if(!chapter.figures().isEmpty())
        @template.report.figure(figure = chapter.figures().getFirst())
      @endif
    </article>
  @endfor
</section>
@for(Page.Chapter chapter : page.chapters())
  @template.report.chapter(chapter = chapter)
@endfor
<section id="_settings">
  <h2>Settings and machine</h2>
  @for(Page.Machine machine : page.machines())
    @template.report.table(table = machine.settings())
    @template.report.facts(facts = machine.facts())
  @endfor
  <h3>How to read this</h3>
  <ul class="notes">
    @for(String hint : Page.HOW_TO_READ)
      <li>${hint}</li>
    @endfor
  </ul>
</section>
</main>
</body>
</html>
