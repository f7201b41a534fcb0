@import java.util.List
@param List<String> items
@if(!items.isEmpty())
  <ul>
    @for(String item : items)
      <li>${item}</li>
    @endfor
  </ul>
@endif
