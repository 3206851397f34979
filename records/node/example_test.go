package node_test

import (
	"fmt"

	"github.com/adrvet/adrvet/records/node"
	"github.com/adrvet/adrvet/records/source"
)

func ExampleYAML() {
	f := source.Decode("a.yaml", []byte("supersedes: [010, ADR-11]\nsupersedes: 12\n"))
	root, problems := node.YAML(f, 0, len(f.Text))
	for _, item := range root.Get("supersedes").Each() {
		fmt.Println(item.Pos, item)
	}
	for _, problem := range problems {
		fmt.Println(problem.Pos, problem.Message)
	}
	// Output:
	// a.yaml:1:14 010
	// a.yaml:1:19 ADR-11
	// a.yaml:2:1 duplicate key "supersedes"; keep one
}

// A missing key is nil, on which every method is safe.
func ExampleValue_Get() {
	f := source.Decode("a.toml", []byte("[record]\nstatus = 'accepted'\n"))
	root, _ := node.TOML(f, 0, len(f.Text))
	fmt.Println(root.Get("record").Get("status"))
	fmt.Println(root.Get("missing").Get("status").Empty())
	// Output:
	// accepted
	// true
}
