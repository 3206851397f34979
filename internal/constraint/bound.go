package constraint

import (
	"regexp"
	"strings"
)

// A Bound is what a module's version, or a setting's value, is compared with. The zero value admits anything.
type Bound struct {
	Operator string // "=", ">=", "<=", ">" or "<"
	Text     string // as written, with any quotes
}

// IsSet reports whether the line has a comparison.
func (b Bound) IsSet() bool { return b.Operator != "" }

// Value returns what is compared with, without quotes.
func (b Bound) Value() string { return Unquote(b.Text) }

// Admits reports whether a value is within the bound, given its order against [Bound.Value]: -1, 0 or +1.
func (b Bound) Admits(order int) bool {
	sign := "="
	if order < 0 {
		sign = "<"
	} else if order > 0 {
		sign = ">"
	}
	return !b.IsSet() || strings.Contains(b.Operator, sign)
}

// String returns the bound as it follows a name: " >= 19".
func (b Bound) String() string {
	if !b.IsSet() {
		return ""
	}
	return " " + b.Operator + " " + b.Text
}

var (
	version = regexp.MustCompile(`^v?\d+(\.\d+)*([-+.]?[a-zA-Z][-+.\w]*|-\d[-+.\w]*)?$`)
	number  = regexp.MustCompile(`^(-|v)?\d+(\.\d+)*$`)
)

// looksLikeVersion reports whether a word is "1", "v1.4.0" or "^2.1", and no name such as "3d" or "v8flags".
func looksLikeVersion(text string) bool {
	text = strings.TrimLeft(text, "^~")
	return number.MatchString(text) || (version.MatchString(text) && strings.Contains(text, "."))
}

// bound reads the comparison that may follow a module or a key.
func (p *parser) bound(c *Constraint) Bound {
	operator := p.peek()
	if (c.Kind != Module && c.Kind != Setting) || !operator.isOperator() || operator.text == "|" {
		return Bound{}
	}
	p.next()
	value := p.next()
	b := Bound{Operator: operator.text, Text: value.text}
	switch {
	case value.text == "=":
		p.failf(operator, `write one "=", not two`)
	case value.text == "" || value.text == "," || value.text == "in" || value.isOperator():
		p.failf(operator, "%q must be followed by what to compare with", operator.text)
	case c.Kind == Module && (!version.MatchString(b.Value()) || strings.HasSuffix(b.Value(), ".x")):
		p.failf(value, "%s is not a version such as 19 or 1.4.0", value.text)
	case c.Kind == Setting && b.Operator != "=" && !number.MatchString(b.Value()):
		p.failf(value, "%s is not a number or a version, so it cannot be compared with %s", value.text, b.Operator)
	}
	return b
}
