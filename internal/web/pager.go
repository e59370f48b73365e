package web

import (
	"net/url"
	"strconv"
)

// pager is the place of a page in a long list.
type pager struct {
	Total, First, Last int
	Previous, Next     string
}

func listHref(list string, number int) string {
	if number == 1 {
		return list + ".html"
	}
	return href(list, strconv.Itoa(number))
}

func pageCount(items, size int) int { return max(1, (items+size-1)/size) }

// pageOf returns the items of a page, or of the last one if there is none of that number.
func pageOf[T any](items []T, size int, list string, number int, query url.Values) ([]T, pager) {
	number = min(max(number, 1), pageCount(len(items), size))
	p := pager{Total: len(items), First: (number-1)*size + 1, Last: min(number*size, len(items))}
	link := func(number int) string {
		return (&url.URL{Path: listHref(list, number), RawQuery: query.Encode()}).String()
	}
	if number > 1 {
		p.Previous = link(number - 1)
	}
	if p.Last < len(items) {
		p.Next = link(number + 1)
	}
	return items[p.First-1 : p.Last], p
}
