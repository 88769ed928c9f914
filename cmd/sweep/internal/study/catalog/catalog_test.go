package catalog

import "testing"

func TestEveryStudyIsFoundByItsNameAndHasHelp(t *testing.T) {
	for _, kind := range Studies {
		found, err := Studies.Find(kind.Name)
		if err != nil || found != kind {
			t.Errorf("%s finds %v (%v)", kind.Name, found, err)
		}
		if kind.Short == "" || kind.Example == "" || kind.New() == nil {
			t.Errorf("%s lacks its help or its study", kind.Name)
		}
	}
}
