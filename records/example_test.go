package records_test

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/adrvet/adrvet/records"
	"github.com/adrvet/adrvet/records/source"
)

// Discover reads any source of files. For a folder on disk, call [records.Open].
func ExampleDiscover() {
	texts := map[string]string{
		"docs/adr/0001-poll.md": "# 1. Poll for changes\n\nStatus: Accepted\n",
		"docs/adr/0002-push.md": "# 2. Push changes\n\nStatus: Accepted\nSupersedes: ADR-1\n",
	}
	repo := records.Discover(records.Source{
		Listing: source.Listing{Files: slices.Sorted(maps.Keys(texts))},
		Read: func(path string, _ int64) (*source.File, error) {
			text, ok := texts[path]
			if !ok {
				return nil, fs.ErrNotExist
			}
			return source.Decode(path, []byte(text)), nil
		},
	})
	for r := range repo.Records() {
		fmt.Printf("%s says %s, stands %s, successors %v\n", r.ID, r.Status, r.Standing(), r.Successors())
	}
	// Output:
	// ADR-0001 says accepted, stands superseded, successors [ADR-0002]
	// ADR-0002 says accepted, stands accepted, successors []
}

func ExampleParseRef() {
	ref, ok := records.ParseRef("ORG-ADR-Team-007")
	fmt.Printf("%+v %t\n", ref, ok)
	// Output: {Owner:ORG Series:Team Number:7} true
}

func ExampleParseName() {
	name, ok := records.ParseName("0007-use-a-queue.md")
	fmt.Println(name.ID, name.Number, name.Slug, ok)
	// Output: ADR-0007 7 use-a-queue true
}
