package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// settings overrides whatever a user may configure that would change an answer.
// Most are git's own defaults.
var settings = []string{
	"advice.graftFileDeprecated=false",
	"color.diff=never",
	"color.grep=never",
	"color.ui=never",
	"core.abbrev=auto",
	"core.checkStat=default",
	"core.fileMode=false", // some file systems call every file executable
	"core.fsmonitor=false",
	"core.quotePath=false",
	"core.safecrlf=false",
	"core.trustctime=true",
	"core.useReplaceRefs=false",
	"core.warnAmbiguousRefs=false",
	"diff.algorithm=myers",
	"diff.autoRefreshIndex=true",
	"diff.context=3",
	"diff.ignoreSubmodules=dirty",
	"diff.indentHeuristic=true",
	"diff.interHunkContext=0",
	"diff.mnemonicPrefix=false",
	"diff.noprefix=false",
	"diff.orderFile=/dev/null", // git knows this name on Windows too
	"diff.relative=false",
	"diff.renameLimit=1000",
	"diff.renames=true",
	"diff.submodule=short",
	"diff.suppressBlankEmpty=false",
	"i18n.logOutputEncoding=UTF-8",
	"log.abbrevCommit=false",
	"log.date=default",
	"log.decorate=false",
	"log.diffMerges=separate",
	"log.follow=false",
	"log.mailmap=true",
	"log.showRoot=true",
	"log.showSignature=false",
	"status.showUntrackedFiles=normal",
}

// arguments returns a command line with the settings in force.
func arguments(args []string) []string {
	var all []string
	for _, setting := range settings {
		all = append(all, "-c", setting)
	}
	if len(args) > 0 && slices.Contains([]string{"diff", "log", "show"}, args[0]) {
		// No setting turns these off, nor an attribute such as -diff, which hides a file's lines.
		return slices.Concat(all, args[:1], []string{"--no-ext-diff", "--no-textconv", "--text"}, args[1:])
	}
	return append(all, args...)
}

// inherited is the prefixes of those of git's variables that are passed on. They say where git and its
// configuration are, which safe.directory needs. Any other is dropped: in a hook, GIT_DIR and
// GIT_INDEX_FILE would point every command at the hook's repository, whichever folder it ran in.
var inherited = []string{"GIT_CONFIG_", "GIT_EXEC_PATH=", "GIT_DISCOVERY_ACROSS_FILESYSTEM="}

func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		if tracesToFile(variable) {
			return false
		}
		variable = strings.ToUpper(variable) // as Windows reads it
		opens := func(prefix string) bool { return strings.HasPrefix(variable, prefix) }
		return opens("GIT_") && !slices.ContainsFunc(inherited, opens)
	})
	return append(env,
		"GIT_OPTIONAL_LOCKS=0",
		"GIT_NO_LAZY_FETCH=1",
		"GIT_NO_REPLACE_OBJECTS=1", // replacements and grafts give one clone a history of its own
		"GIT_GRAFT_FILE=/dev/null",
		"GIT_LITERAL_PATHSPECS=1", // a file's name is not a glob
		"LC_ALL=C",                // messages are parsed
	)
}

// tracesToFile reports whether a variable is like GIT_TRACE=/var/log/git, which adds nothing to git's output.
func tracesToFile(variable string) bool {
	name, value, _ := strings.Cut(variable, "=")
	return strings.HasPrefix(name, "GIT_TRACE") && filepath.IsAbs(value) && !strings.HasPrefix(value, "/dev/")
}
