package search_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/command/search"
	"github.com/adrvet/adrvet/internal/command/view"
	"github.com/adrvet/adrvet/internal/engine/checktest"
)

const log = `
-- docs/adr/0001-a.md --
# Cache sessions in memory

Status: Superseded by ADR-2
-- docs/adr/0002-b.md --
# Cache sessions in Redis

Status: Accepted
-- docs/adr/0003-c.md --
# Keep the orders in Postgres

Status: Accepted

No cache, since a cache in front of a cache is stale. Failed writes are retried.
-- docs/adr/0004-d.md --
# 使用Kafka作为消息队列

Status: Accepted
`

func TestRank(t *testing.T) {
	repo := checktest.Open(t, checktest.Write(t, txtar.Parse([]byte(log)).Files)).Repo()
	all, _, err := view.Filter{}.Select(repo)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ name, query, want string }{
		{name: "a record in force comes first", query: "session", want: "2 1"},
		{name: "a title outweighs the text", query: "CACHING", want: "2 1 3"},
		{name: "a rare word outweighs a common one", query: "cache postgres", want: "3 2 1"},
		{name: "words match by their stems", query: "retry failing", want: "3"},
		{name: "small words do not count", query: "the redis", want: "2"},
		{name: "unless there are no others", query: "the", want: "3"},
		{name: "an id finds its record", query: "ADR-3", want: "3 1"},
		{name: "a script with no spaces", query: "队列", want: "4"},
		{name: "a word inside such a script", query: "kafka", want: "4"},
		{name: "no match", query: "zebra", want: ""},
	} {
		rows, err := search.Rank(repo, all, test.query)
		var numbers []string
		for _, row := range rows {
			numbers = append(numbers, row.Number)
		}
		if got := strings.Join(numbers, " "); err != nil || got != test.want {
			t.Errorf("%s: %q found %q, want %q (%v)", test.name, test.query, got, test.want, err)
		}
	}
}
