// Custom-rule is adrvet with one more rule.
package main

import (
	"github.com/adrvet/adrvet"

	"example.com/custom-rule/experimental"
)

func main() { adrvet.Main(experimental.Analyzer) }
