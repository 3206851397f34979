package lazy

import "testing"

func TestRegexpIsCompiledOnce(t *testing.T) {
	digits := Regexp(`\d+`)
	first := digits()
	if first.FindString("a12") != "12" || digits() != first {
		t.Error("the calls do not share one working expression")
	}
}

func TestRegexpIsCompiledOnFirstUse(t *testing.T) {
	invalid := Regexp(`(`)
	defer func() {
		if recover() == nil {
			t.Error("using an invalid expression did not panic")
		}
	}()
	invalid()
}
