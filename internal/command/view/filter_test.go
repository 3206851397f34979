package view

import "testing"

func TestMatchesDate(t *testing.T) {
	for _, c := range []struct {
		filter Filter
		want   bool
	}{
		{Filter{}, true},
		{Filter{Date: "2024"}, true},
		{Filter{Date: "2024-06"}, false},
		{Filter{Since: "2024-05", Until: "2024-05"}, true},
		{Filter{Since: "2024-05-18"}, false},
		{Filter{Until: "2024-05-16"}, false},
	} {
		if got := c.filter.matchesDate("2024-05-17"); got != c.want {
			t.Errorf("%+v: got %v, want %v", c.filter, got, c.want)
		}
	}
}
