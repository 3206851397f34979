// Package lazy puts off work, such as compiling a regular expression, until it is needed.
// A run needs little of it, and go vet starts a process for every package.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a function that gives the compiled expression.
func Regexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
