package corpus

import "time"

// Bundle is synthea_fhir, a synthetic patient's record: indented, with sparse
// objects and timestamps.
type Bundle struct {
	ResourceType string  `json:"resourceType"`
	Type         string  `json:"type"`
	Entry        []Entry `json:"entry"`
}

// Entry is a Resource and the request that would store it.
type Entry struct {
	FullURL  string   `json:"fullUrl"`
	Resource Resource `json:"resource"`
	Request  Request  `json:"request"`
}

// Request is an HTTP method and its target.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
}

// Resource has the fields of every kind of FHIR resource in the file. Name, Type
// and Total change shape with the kind, so they are left as any.
type Resource struct {
	ResourceType              string           `json:"resourceType"`
	ID                        string           `json:"id"`
	Text                      *Narrative       `json:"text,omitempty"`
	Extension                 []Extension      `json:"extension,omitempty"`
	Identifier                []Identifier     `json:"identifier,omitempty"`
	Name                      any              `json:"name,omitempty"`
	Telecom                   []ContactPoint   `json:"telecom,omitempty"`
	Gender                    string           `json:"gender,omitempty"`
	BirthDate                 string           `json:"birthDate,omitempty"`
	DeceasedDateTime          *time.Time       `json:"deceasedDateTime,omitempty"`
	Address                   []Address        `json:"address,omitempty"`
	MaritalStatus             *Concept         `json:"maritalStatus,omitempty"`
	MultipleBirthBoolean      *bool            `json:"multipleBirthBoolean,omitempty"`
	Communication             []Communication  `json:"communication,omitempty"`
	Active                    *bool            `json:"active,omitempty"`
	Type                      any              `json:"type,omitempty"`
	Status                    string           `json:"status,omitempty"`
	Class                     *Coding          `json:"class,omitempty"`
	Subject                   *Reference       `json:"subject,omitempty"`
	Participant               []Participant    `json:"participant,omitempty"`
	Period                    *Period          `json:"period,omitempty"`
	ServiceProvider           *Reference       `json:"serviceProvider,omitempty"`
	ClinicalStatus            *Concept         `json:"clinicalStatus,omitempty"`
	VerificationStatus        *Concept         `json:"verificationStatus,omitempty"`
	Code                      *Concept         `json:"code,omitempty"`
	Encounter                 *Reference       `json:"encounter,omitempty"`
	OnsetDateTime             *time.Time       `json:"onsetDateTime,omitempty"`
	RecordedDate              *time.Time       `json:"recordedDate,omitempty"`
	Use                       string           `json:"use,omitempty"`
	Patient                   *Reference       `json:"patient,omitempty"`
	BillablePeriod            *Period          `json:"billablePeriod,omitempty"`
	Created                   *time.Time       `json:"created,omitempty"`
	Provider                  *Reference       `json:"provider,omitempty"`
	Priority                  *Concept         `json:"priority,omitempty"`
	Diagnosis                 []Diagnosis      `json:"diagnosis,omitempty"`
	Insurance                 []Insurance      `json:"insurance,omitempty"`
	Item                      []ClaimItem      `json:"item,omitempty"`
	Total                     any              `json:"total,omitempty"`
	Contained                 []Contained      `json:"contained,omitempty"`
	Insurer                   *Reference       `json:"insurer,omitempty"`
	Referral                  *Reference       `json:"referral,omitempty"`
	Claim                     *Reference       `json:"claim,omitempty"`
	Outcome                   string           `json:"outcome,omitempty"`
	CareTeam                  []CareTeamMember `json:"careTeam,omitempty"`
	Payment                   *Payment         `json:"payment,omitempty"`
	ReasonCode                []Concept        `json:"reasonCode,omitempty"`
	ManagingOrganization      []Reference      `json:"managingOrganization,omitempty"`
	Intent                    string           `json:"intent,omitempty"`
	Category                  []Concept        `json:"category,omitempty"`
	Addresses                 []Reference      `json:"addresses,omitempty"`
	Activity                  []Activity       `json:"activity,omitempty"`
	MedicationCodeableConcept *Concept         `json:"medicationCodeableConcept,omitempty"`
	AuthoredOn                *time.Time       `json:"authoredOn,omitempty"`
	Requester                 *Reference       `json:"requester,omitempty"`
	ReasonReference           []Reference      `json:"reasonReference,omitempty"`
	Prescription              *Reference       `json:"prescription,omitempty"`
	LifecycleStatus           string           `json:"lifecycleStatus,omitempty"`
	AchievementStatus         *Concept         `json:"achievementStatus,omitempty"`
	Description               *Concept         `json:"description,omitempty"`
	Goal                      []Reference      `json:"goal,omitempty"`
	AbatementDateTime         *time.Time       `json:"abatementDateTime,omitempty"`
	EffectiveDateTime         *time.Time       `json:"effectiveDateTime,omitempty"`
	Issued                    *time.Time       `json:"issued,omitempty"`
	ValueQuantity             *Quantity        `json:"valueQuantity,omitempty"`
	PerformedPeriod           *Period          `json:"performedPeriod,omitempty"`
	DosageInstruction         []Dosage         `json:"dosageInstruction,omitempty"`
	Started                   *time.Time       `json:"started,omitempty"`
	NumberOfSeries            int              `json:"numberOfSeries,omitempty"`
	NumberOfInstances         int              `json:"numberOfInstances,omitempty"`
	Series                    []Series         `json:"series,omitempty"`
	Procedure                 []Procedure      `json:"procedure,omitempty"`
	VaccineCode               *Concept         `json:"vaccineCode,omitempty"`
	OccurrenceDateTime        *time.Time       `json:"occurrenceDateTime,omitempty"`
	PrimarySource             *bool            `json:"primarySource,omitempty"`
	SupportingInfo            []SupportingInfo `json:"supportingInfo,omitempty"`
	Component                 []Component      `json:"component,omitempty"`
	ValueCodeableConcept      *Concept         `json:"valueCodeableConcept,omitempty"`
	Result                    []Reference      `json:"result,omitempty"`
}

// Contained is a resource held inside another.
type Contained struct {
	ResourceType string      `json:"resourceType"`
	ID           string      `json:"id"`
	Status       string      `json:"status"`
	Intent       string      `json:"intent,omitempty"`
	Subject      *Reference  `json:"subject,omitempty"`
	Requester    *Reference  `json:"requester,omitempty"`
	Performer    []Reference `json:"performer,omitempty"`
	Type         *Concept    `json:"type,omitempty"`
	Beneficiary  *Reference  `json:"beneficiary,omitempty"`
	Payor        []Reference `json:"payor,omitempty"`
}

// Narrative is a summary in XHTML.
type Narrative struct {
	Status string `json:"status"`
	Div    string `json:"div"`
}

// Extension is a value that the standard has no field for.
type Extension struct {
	URL          string      `json:"url"`
	Extension    []Extension `json:"extension,omitempty"`
	ValueCoding  *Coding     `json:"valueCoding,omitempty"`
	ValueString  string      `json:"valueString,omitempty"`
	ValueCode    string      `json:"valueCode,omitempty"`
	ValueAddress *Address    `json:"valueAddress,omitempty"`
	ValueDecimal *float64    `json:"valueDecimal,omitempty"`
}

// Coding is a term of a vocabulary.
type Coding struct {
	System  string `json:"system"`
	Code    string `json:"code"`
	Display string `json:"display,omitempty"`
}

// Concept is one meaning, as terms or as text.
type Concept struct {
	Coding []Coding `json:"coding,omitempty"`
	Text   string   `json:"text,omitempty"`
}

// Reference points at another resource.
type Reference struct {
	Reference string `json:"reference,omitempty"`
	Display   string `json:"display,omitempty"`
}

// Identifier is a number that some authority gave out.
type Identifier struct {
	Use    string   `json:"use,omitempty"`
	Type   *Concept `json:"type,omitempty"`
	System string   `json:"system"`
	Value  string   `json:"value"`
}

// ContactPoint is a telephone number or the like.
type ContactPoint struct {
	System string `json:"system"`
	Value  string `json:"value"`
	Use    string `json:"use,omitempty"`
}

// Address is a postal address.
type Address struct {
	Extension  []Extension `json:"extension,omitempty"`
	Line       []string    `json:"line,omitempty"`
	City       string      `json:"city"`
	State      string      `json:"state"`
	PostalCode string      `json:"postalCode,omitempty"`
	Country    string      `json:"country"`
}

// Communication is a language that the patient speaks.
type Communication struct {
	Language Concept `json:"language"`
}

// Participant is a person who took part in the care.
type Participant struct {
	Individual *Reference `json:"individual,omitempty"`
	Role       []Concept  `json:"role,omitempty"`
	Member     *Reference `json:"member,omitempty"`
}

// Period is a span of time, perhaps still open.
type Period struct {
	Start time.Time  `json:"start"`
	End   *time.Time `json:"end,omitempty"`
}

// Quantity is a measured amount.
type Quantity struct {
	Value  float64 `json:"value"`
	Unit   string  `json:"unit,omitempty"`
	System string  `json:"system,omitempty"`
	Code   string  `json:"code,omitempty"`
}

// Money is an amount in a currency.
type Money struct {
	Value    float64 `json:"value"`
	Currency string  `json:"currency"`
}

// Diagnosis is a condition named in a claim.
type Diagnosis struct {
	Sequence           int       `json:"sequence"`
	DiagnosisReference Reference `json:"diagnosisReference"`
	Type               []Concept `json:"type,omitempty"`
}

// Procedure is a treatment named in a claim.
type Procedure struct {
	Sequence           int       `json:"sequence"`
	ProcedureReference Reference `json:"procedureReference"`
}

// SupportingInfo is other evidence named in a claim.
type SupportingInfo struct {
	Sequence       int       `json:"sequence"`
	Category       Concept   `json:"category"`
	ValueReference Reference `json:"valueReference"`
}

// Insurance is the cover that a claim draws on.
type Insurance struct {
	Sequence int       `json:"sequence,omitempty"`
	Focal    bool      `json:"focal"`
	Coverage Reference `json:"coverage"`
}

// ClaimItem is one line of a claim.
type ClaimItem struct {
	Sequence                int            `json:"sequence"`
	ProductOrService        Concept        `json:"productOrService"`
	Encounter               []Reference    `json:"encounter,omitempty"`
	DiagnosisSequence       []int          `json:"diagnosisSequence,omitempty"`
	ProcedureSequence       []int          `json:"procedureSequence,omitempty"`
	InformationSequence     []int          `json:"informationSequence,omitempty"`
	Category                *Concept       `json:"category,omitempty"`
	ServicedPeriod          *Period        `json:"servicedPeriod,omitempty"`
	LocationCodeableConcept *Concept       `json:"locationCodeableConcept,omitempty"`
	Net                     *Money         `json:"net,omitempty"`
	Adjudication            []Adjudication `json:"adjudication,omitempty"`
}

// Adjudication is the insurer's ruling on a ClaimItem.
type Adjudication struct {
	Category Concept `json:"category"`
	Amount   *Money  `json:"amount,omitempty"`
}

// Payment is what the insurer paid.
type Payment struct {
	Amount Money `json:"amount"`
}

// CareTeamMember is a provider, or a reference to a whole team.
type CareTeamMember struct {
	Sequence  int        `json:"sequence,omitempty"`
	Provider  *Reference `json:"provider,omitempty"`
	Role      *Concept   `json:"role,omitempty"`
	Reference string     `json:"reference,omitempty"`
}

// Activity is a step of a care plan.
type Activity struct {
	Detail ActivityDetail `json:"detail"`
}

// ActivityDetail says what is done and where.
type ActivityDetail struct {
	Code     Concept   `json:"code"`
	Status   string    `json:"status"`
	Location Reference `json:"location"`
}

// Dosage says how a medicine is taken.
type Dosage struct {
	Sequence        int     `json:"sequence"`
	Timing          *Timing `json:"timing,omitempty"`
	AsNeededBoolean bool    `json:"asNeededBoolean"`
	DoseAndRate     []Dose  `json:"doseAndRate,omitempty"`
}

// Timing is the schedule of a Dosage.
type Timing struct {
	Repeat Repeat `json:"repeat"`
}

// Repeat is a number of times per period.
type Repeat struct {
	Frequency  int     `json:"frequency"`
	Period     float64 `json:"period"`
	PeriodUnit string  `json:"periodUnit"`
}

// Dose is the amount taken each time.
type Dose struct {
	Type         Concept  `json:"type"`
	DoseQuantity Quantity `json:"doseQuantity"`
}

// Series is a set of medical images.
type Series struct {
	UID               string    `json:"uid"`
	Number            int       `json:"number"`
	Modality          Coding    `json:"modality"`
	NumberOfInstances int       `json:"numberOfInstances"`
	BodySite          Coding    `json:"bodySite"`
	Started           time.Time `json:"started"`
	Instance          []Image   `json:"instance"`
}

// Image is one picture of a Series.
type Image struct {
	UID      string `json:"uid"`
	SOPClass Coding `json:"sopClass"`
	Number   int    `json:"number"`
	Title    string `json:"title"`
}

// Component is one part of an observation.
type Component struct {
	Code          Concept  `json:"code"`
	ValueQuantity Quantity `json:"valueQuantity"`
}
