package load

import (
	"os"
	"path/filepath"
	"strings"
)

// A tree is what the pattern dir/... can see.
type tree struct {
	// goFiles holds the names of the Go files in each directory.
	goFiles map[string][]string
	// modules holds the directories at which a go.mod ended the walk.
	modules []string
}

func walk(root string) tree {
	t := tree{goFiles: map[string][]string{}}
	var visit func(dir string)
	visit = func(dir string) {
		found := readDirectory(dir)
		if found.isModule && dir != root {
			t.modules = append(t.modules, dir)
			return
		}
		t.goFiles[dir] = found.goFiles
		// A directory named vendor may be a package, but has none below it.
		if filepath.Base(dir) != "vendor" || dir == root {
			for _, name := range found.subdirectories {
				visit(filepath.Join(dir, name))
			}
		}
	}
	visit(root)
	return t
}

type directory struct {
	goFiles, subdirectories []string
	isModule                bool
}

func readDirectory(dir string) directory {
	entries, err := os.ReadDir(dir)
	if err != nil {
		// A placeholder makes losing access a change. Go list reports the cause.
		return directory{goFiles: []string{"?"}}
	}
	var d directory
	for _, entry := range entries {
		switch name := entry.Name(); {
		case hidden(name) || name == "testdata":
		case entry.IsDir():
			d.subdirectories = append(d.subdirectories, name)
		case name == "go.mod":
			d.isModule = true
		case strings.HasSuffix(name, ".go"):
			d.goFiles = append(d.goFiles, name)
		}
	}
	return d
}
