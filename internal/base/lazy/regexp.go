// Package lazy compiles regular expressions when they are first used. A run
// needs few of them, and go vet starts a process for every package.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that gives the compiled expression.
func Regexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
