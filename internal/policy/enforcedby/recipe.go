package enforcedby

import (
	"regexp"
	"slices"
	"strings"

	"github.com/adrvet/adrvet/internal/dialect/pattern"
)

// makeAgain matches "make lint vet" in a recipe.
var makeAgain = pattern.New(`\bmake(?P<args>(?: +[\w./=-]+)+)`)

// Comments and quoted text, such as advice to "run git add", are not commands.
var notCommands = pattern.New(`\b(?:echo|printf)\s(?:"[^"]*"|'[^']*'|[^;&|"'])*|(?:^|[\s@])#.*`)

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
		m, _ := makeAgain.Find(command)
		args := m.Group("args")
		otherMakefile := strings.Contains(args, " -C") || strings.Contains(args, " -f")
		if !otherMakefile {
			targets = append(targets, strings.Fields(args)...)
		}
	}
	return targets
}

var (
	// "pip install -e ."
	installs = pattern.New(`\b(?:pip3? install|uv sync|(?:npm|pnpm|yarn) install|npm (?:ci|i))\b`)

	// "git commit", "sed -i", "gofmt -w ."
	rewrites = pattern.New(`\b(?:git(?: +-[Cc] +\S+)* +` +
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
	onlyLooks = pattern.New(`^(?:[^"']|"[^"]*"|'[^']*')*\s` + // outside quotes
		`(?:--?(?:check|diff|dry-run|list|points-at|contains)\b` +
		`|(?:stash|release) +(?:list|show|view)\b` +
		`|tag(?: +-l\b|\s*$))`)
)

// runs returns the first command of the recipe that matches, or "".
func (rule *makeRule) runs(commands *regexp.Regexp) string {
	for _, command := range rule.commands() {
		if found := commands.FindString(command); found != "" && !onlyLooks.Matches(command) {
			return strings.Trim(found, " \t@-\"')")
		}
	}
	return ""
}
