package conform

import (
	"context"
	"errors"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
	"github.com/adrvet/adrvet/internal/files/disk"
	"github.com/adrvet/adrvet/internal/git"
	"github.com/adrvet/adrvet/internal/policy/enforcedby"
)

// Make's exit code does not say whether it ran anything. But it exports a
// variable from its command line, and so expands it each time that it starts a
// recipe. This one then prints a mark, unless it is in a sub-make.
const (
	recipeMark  = "adrvet-saw-a-recipe"
	recipeProbe = "ADRVET_PROBE=$(if $@,$(if $(filter 0,$(MAKELEVEL)),$(warning " + recipeMark + ")))"
)

var (
	errIdle        = testedNothing("make ran nothing; give the target a recipe, and list it under .PHONY")
	errMakeRefused = couldNotRun("make stopped before it ran a recipe")

	// Make would take a name with "=" for a variable, and a pattern rule could hand any other to its shell.
	plainTarget = lazy.Regexp(`^[\pL\d_./:+,%-]+$`)

	// "Makefile:3: adrvet-saw-a-recipe"
	markLine = lazy.Regexp(`(?m)^.*: ` + recipeMark + `\r?\n`)

	// A recipe's exit code, in any language: "make: *** [Makefile:3: lint] Error 127"
	recipeLacksProgram = lazy.Regexp(`(?m)\*\*\* \[.*\] \D*12[67]\r?$`)
)

func makeTarget(dir, target string) (*command, error) {
	if !plainTarget().MatchString(target) {
		return nil, errors.New("make would not read it as a plain target")
	}
	return &command{dir: dir, argv: []string{"make", target}, judge: judgeMake}, nil
}

func judgeMake(ctx context.Context, c *command) (string, error) {
	stdout, stderr, err := c.exec(ctx, append(c.argv, recipeProbe)...)
	ranRecipe := markLine().MatchString(stderr)
	output := stdout + markLine().ReplaceAllString(stderr, "")
	switch code := exitCode(err); {
	case code == 0 && !ranRecipe:
		return output, errIdle
	case code > 0 && !ranRecipe:
		return output, errMakeRefused
	case code > 0 && recipeLacksProgram().MatchString(stderr):
		return output, errNoProgram
	}
	return output, err
}

// renamedTarget returns a make target under its new name, if git's history shows it for sure.
func (p *planner) renamedTarget(ctx context.Context, c enforcedby.Check) *enforcedby.Check {
	const mostCommits = "--max-count=20"
	makefiles := p.resolver.Makefiles()
	if len(makefiles) == 0 {
		return nil
	}
	// Without history there is no proof, and the check stays missing.
	args := append([]string{"rev-list", mostCommits, "HEAD", "--"}, makefiles...)
	commits, _ := git.Run(ctx, p.dir, args...)
	objects := git.NewObjects(ctx, p.dir)
	defer func() { _ = objects.Close() }() // what git could not give is no proof either
	for commit := range strings.FieldsSeq(commits) {
		renamed, existed := p.resolver.Renamed(c, func(file string) string {
			if then := objects.File(commit, file, disk.MaxSource); then != nil {
				return then.Text
			}
			return "" // it is newer
		})
		if existed {
			return renamed
		}
	}
	return nil
}
