package enforcedby

import (
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/base/lazy"
)

// makeAgain matches "make lint vet" in a recipe.
var makeAgain = lazy.Regexp(`\bmake(?P<args>(?: +[\w./=-]+)+)`)

// Comments and quoted text, such as advice to "run git add", are not commands.
var notCommands = lazy.Regexp(`\b(?:echo|printf)\s(?:"[^"]*"|'[^']*'|[^;&|"'])*|(?:^|[\s@])#.*`)

func (rule *makeRule) commands() (all []string) {
	for _, line := range rule.recipe {
		line = notCommands().ReplaceAllString(line, "")
		all = append(all, strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(";&|", c) })...)
	}
	return all
}

// needs returns the prerequisites, and the targets that the recipe makes.
func (rule *makeRule) needs() []string {
	targets := slices.Clone(rule.prerequisites)
	for _, command := range rule.commands() {
		m := makeAgain().FindStringSubmatch(command)
		if m == nil {
			continue
		}
		args := m[makeAgain().SubexpIndex("args")]
		otherMakefile := strings.Contains(args, " -C") || strings.Contains(args, " -f")
		if !otherMakefile {
			targets = append(targets, strings.Fields(args)...)
		}
	}
	return targets
}

var (
	// "pip install -e ."
	installs = lazy.Regexp(`\b(?:pip3? install|uv sync|(?:npm|pnpm|yarn) install|npm (?:ci|i))\b`)

	// "git commit", "sed -i", "gofmt -w ."
	rewrites = lazy.Regexp(`\b(?:git(?: +-[Cc] +\S+)* +` +
		`(?:commit|push|pull|add|checkout|switch|restore|reset|clean|rm|mv|stash|merge|rebase|tag|apply)` +
		`|gh +(?:pr +(?:create|merge)|issue +create|release)` +
		`|sed(?: +-\w+)* +(?:-[a-zA-Z]*i\S*|--in-place\S*)` +
		`|perl(?: +-\w+)* +-[pnl0]*i\S*` +
		`|(?:gofmt|goimports|gofumpt)(?: +\S+)*? +-w` +
		`|go +mod +tidy|(?:go|cargo|terraform) +fmt|ruff +format` +
		`|(?:ruff|eslint|golangci-lint|prettier)(?: +\S+)*? +--(?:fix|write)` +
		`)(?:[\s"')]|$)` +
		`|(?:^[\s@-]*|\brun +|-m +)(?:black|isort) `)

	// The harmless forms of those commands: "black --check .", "git stash list"
	onlyLooks = lazy.Regexp(`^(?:[^"']|"[^"]*"|'[^']*')*\s` + // outside quotes
		`(?:--?(?:check|diff|dry-run|list|points-at|contains)\b` +
		`|(?:stash|release) +(?:list|show|view)\b` +
		`|tag(?: +-l\b|\s*$))`)
)

// runs returns the first command of the recipe that matches, or "".
func (rule *makeRule) runs(commands *regexp.Regexp) string {
	for _, command := range rule.commands() {
		if found := commands.FindString(command); found != "" && !onlyLooks().MatchString(command) {
			return strings.Trim(found, " \t@-\"')")
		}
	}
	return ""
}
