package enforcedby_test

import (
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adrvet/adrvet/internal/engine/checktest"
	"github.com/adrvet/adrvet/internal/policy/enforcedby"
)

const (
	found  = "found"
	unsure = "unsure"
	faulty = "faulty"
)

// resolve says what becomes of a check in a repository, which is given as a txtar archive.
func resolve(t *testing.T, c enforcedby.Check, files string) string {
	t.Helper()
	const log = "\n-- docs/adr/0001-a.md --\n# 1. A\n\nStatus: Accepted\n"
	repo := checktest.Check(t, checktest.Write(t, txtar.Parse([]byte(files+log)).Files)).Repo()
	switch fault := enforcedby.New(repo.Source, repo.Logs[0]).Resolve(c); {
	case fault == nil:
		return found
	case fault.Doubt != "":
		return unsure
	}
	return faulty
}

func TestMakeReaderKnowsWhenItIsUnsure(t *testing.T) {
	for makefile, want := range map[string]string{
		"include $(wildcard */*.mk)":                      found,
		"include $(sort $(wildcard ${CURDIR}/mk/*.mk))":   found,
		"audit: $(PAGES:%.md=%.html)":                     found,
		"define A\ndefine B\nendef\nendef\naudit:":        found,
		"include $(shell ls mk/*)":                        unsure,
		"include /usr/share/rules.mk":                     unsure,
		"-include made.mk\nmade.mk:\n\t./generate":        unsure,
		"$(foreach n,$(NAMES),$(eval $(call RULE,$n)))":   unsure,
		"$(NAMES):\n\ttrue":                               unsure,
		"N = a\nifdef CI\nN = audit\nendif\n$(N):":        unsure,
		"%:\n\t./tasks $@":                                unsure,
		"audit:\nifdef FIX\n\tgofmt -w .\nendif":          unsure,
		"audit:\nifdef CI\n\ttrue\nendif\n\tgofmt -w .":   faulty,
		"-include .env\n$(info hello)\n$(OUT)/tool: a.c":  faulty,
		"%:\n\t@echo no target $@":                        faulty,
		"export define HELP\naudit: checks it all\nendef": faulty,
	} {
		files := "-- mk/more.mk --\naudit:\n\ttrue\n-- Makefile --\n" + makefile
		if got := resolve(t, enforcedby.Check{Kind: enforcedby.Make, Target: "audit"}, files); got != want {
			t.Errorf("%q: got %s, want %s", makefile, got, want)
		}
	}
}

func TestPythonReaderKnowsWhenItIsUnsure(t *testing.T) {
	for module, want := range map[string]string{
		"class TestTill:\n  def test_sum(self): pass":                 found,
		"from shared import (\n  Other,\n  TestTill,\n)":              unsure,
		"from shared import *":                                        unsure,
		"TestTill = Machine.TestCase":                                 unsure,
		"class TestTill:\n  test_sum = make()":                        unsure,
		"class TestTill(library.Suite): pass":                         unsure,
		"class TestTill: pass\nsetattr(TestTill, name, make())":       unsure,
		"globals()[name] = make()":                                    unsure,
		"class TestTill(unittest.TestCase): pass":                     faulty,
		"class TestTill:\n  def test_a(m): m.setattr(a, 'b', 1)":      faulty,
		"import os\n# from shared import TestTill\nname = 'test_sum'": faulty,
	} {
		c := enforcedby.Check{Kind: enforcedby.Pytest, Target: "test_till.py::TestTill::test_sum"}
		if got := resolve(t, c, "-- test_till.py --\n"+module); got != want {
			t.Errorf("%q: got %s, want %s", module, got, want)
		}
	}
}
