package defaults

import "strings"

func AllButSlashesAndControls(name string) string {
	return "https://h/files/" + strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(name)
}

func MissesPercent(name string) string {
	return "https://h/files/" + strings.NewReplacer("?", "%3F", "#", "%23").Replace(name) // want `name is escaped by hand`
}
