package view

import (
	"testing"
)

func TestCode(t *testing.T) {
	for text, want := range map[string]string{"a\n b": "`a b`", "a `b`": "`` a `b` ``", "": "`  `"} {
		if got := Code(text); got != want {
			t.Errorf("Code(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTable(t *testing.T) {
	var p Page
	p.Table([]string{"ID", "EMPTY", "TITLE"}, [][]string{{"決定", "", "Wide"}, {"::a", "", "Command"}})
	const want = "ID    TITLE\n決定  Wide\n\\::a  Command\n"
	if p.String() != want {
		t.Errorf("got\n%swant\n%s", &p, want)
	}
}

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{"queue": 5, "決定": 4, "cafe\u0301": 4} {
		if got := Width(text); got != want {
			t.Errorf("Width(%q) = %d, want %d", text, got, want)
		}
	}
}
