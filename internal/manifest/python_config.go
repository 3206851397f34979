package manifest

// This file reads setup.cfg.

import (
	"strings"

	"github.com/adrvet/adrvet/records/source"
)

// An iniOption is a key and its value, which goes on over the indented lines below.
type iniOption struct {
	section, key string
	value        source.Span
}

func readSetupConfig(r *Repo, f *source.File, m *Manifest) error {
	reader := newRequirementsReader(r, m)
	for _, option := range iniOptions(f.Text) {
		value := strings.TrimSpace(f.Text[option.value.Start:option.value.End])
		like, isList := setupOptions[strings.ReplaceAll(option.key, "-", "_")]
		switch {
		case option.section == "metadata" && option.key == "name":
			m.Name = value
			continue
		case option.section == "options.extras_require":
			like = Dependency{Dev: isForDevelopment(option.key)}
		case option.section != "options" || !isList:
			continue
		}

		like.Pos = f.Pos(option.value.Start)
		var err error
		if files, isElsewhere := strings.CutPrefix(value, "file:"); isElsewhere {
			err = reader.includeAll(strings.Split(files, ","), like)
		} else {
			err = reader.addLines(f, option.value, like)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func iniOptions(text string) []iniOption {
	var options []iniOption
	section, offset, isInValue := "", 0, false
	for line := range strings.Lines(text) {
		start := offset
		offset += len(line)
		content := strings.TrimSpace(line)
		switch separator := strings.IndexAny(line, "=:"); {
		case content == "" || content[0] == '#' || content[0] == ';':
		case isInValue && (line[0] == ' ' || line[0] == '\t'):
			options[len(options)-1].value.End = offset
		case content[0] == '[':
			section, _, _ = strings.Cut(content[1:], "]")
			isInValue = false
		case separator > 0:
			value := source.Span{Start: start + separator + 1, End: offset}
			options = append(options, iniOption{section: section, key: strings.TrimSpace(line[:separator]), value: value})
			isInValue = true
		}
	}
	return options
}
