@import dev.threeply.report.pages.Table
@import java.util.List
@param Table table
@if(!table.rows().isEmpty())
  <div class="table" tabindex="0">
    <table>
      <thead>
        <tr>
          @for(Table.Heading heading : table.headings())
            <th scope="col" class="${heading.kind()}">${heading.text()}</th>
          @endfor
        </tr>
      </thead>
      <tbody>
        @for(int at = 0; at < table.rows().size(); at++)
          !{List<String> row = table.rows().get(at);}
          <tr class="${table.startsGroup(at) ? "group" : null}">@for(int i = 0; i < row.size(); i++)<td class="${table.headings().get(i).kind()}">${row.get(i)}</td>@endfor</tr>
        @endfor
      </tbody>
    </table>
  </div>
@endif
