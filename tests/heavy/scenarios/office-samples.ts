/** Python that fills /outputs with a file of each kind that DuMateBench's checks read. */
export const MAKE_SAMPLES = String.raw`
import datetime, os, zipfile
from pathlib import Path
import docx, docx.enum.text, docx.shared, openpyxl, openpyxl.styles as styles, pptx, pptx.dml.color, pptx.util
from reportlab.pdfgen.canvas import Canvas

os.chdir("/outputs")
def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)

book = openpyxl.Workbook(); sheet = book.active; sheet.title = "Sales"
sheet.append(["标题链接", 1200, 3.14159, "=B1*2", datetime.date(2026, 1, 2), "1,234 units"])
sheet["A1"].font = styles.Font(name="Arial", size=14, bold=True, color="FF0000", underline="single")
sheet["A1"].fill = styles.PatternFill("solid", fgColor="FFFF00")
sheet["A1"].alignment = styles.Alignment(horizontal="center", vertical="top")
sheet["B1"].number_format = "0.00"
book.create_sheet("Notes")["A2"] = "second sheet"
book.save("a.xlsx"); book.save("same.xlsx"); sheet["B1"] = 7; book.save("other.xlsx")

document = docx.Document(); document.add_heading("Report", 1)
line = document.add_paragraph("Plain "); run = line.add_run("loud"); run.bold = True
run.font.size, run.font.name, run.font.color.rgb = docx.shared.Pt(16), "Arial", docx.shared.RGBColor(0, 0, 255)
line.alignment = docx.enum.text.WD_ALIGN_PARAGRAPH.CENTER
line.paragraph_format.left_indent, line.paragraph_format.line_spacing = docx.shared.Pt(24), 1.5
row = document.add_table(1, 2).rows[0]; row.cells[0].text, row.cells[1].text = "left", "right"
document.sections[0].footer.paragraphs[0].text = "Confidential"
document.save("a.docx"); document.add_paragraph("Added later"); document.save("b.docx")

deck = pptx.Presentation(); slide = deck.slides.add_slide(deck.slide_layouts[1]); slide.shapes.title.text = "Roadmap"
font = slide.shapes.title.text_frame.paragraphs[0].runs[0].font
font.size, font.bold, font.color.rgb = pptx.util.Pt(40), True, pptx.dml.color.RGBColor(0, 128, 0)
slide.notes_slide.notes_text_frame.text = "Say hello"; deck.save("a.pptx")

page = Canvas("a.pdf"); page.drawString(72, 720, "Invoice total 1,200"); page.save()
with zipfile.ZipFile("a.zip", "w") as archive:
    archive.writestr("inner/readme.md", "zipped words"); archive.writestr("b.bin", "hidden words")

for name in ("broken.xlsx", "broken.docx", "broken.pdf", "broken.json", "broken.zip", "broken.svg", "a.png"):
    put(name, "not what its name says")
Path("latin.txt").write_bytes(b"caf\xe9")
put("a.txt", "one\ntwo, three\nprice: 1,200\n"); put("copy.txt", "one\ntwo, three\nprice: 1,200\n")
put("b.txt", "one\ntwo, three\nprice: 99\n")
put("a.json", '{"b": 1, "a": "\\u5b8c"}'); put("a.html", "<p>Fish &amp; <b>chips</b></p><script>secret()</script>")
put("a.svg", '<svg><g id="layer"><text>Label</text></g></svg>')
put("cost.json", '{"total_tokens": 900, "elapsed_seconds": 30}'); put("cost.log", "tokens used: 900; time 30.5 s")
put("emails/bob_smith/1.eml", "Subject: Lunch\n\nAt noon"); put("tree/keep.md", ""); put("tree/deep/x.tmp", "")
os.mkdir("tree/empty")
event = "BEGIN:VEVENT\nSUMMARY:E\nDTSTART:20260102T%s0000%s\nDTEND:20260102T%s0000%s\nEND:VEVENT\n"
for name, start in (("free", "10"), ("busy", "09")):
    put(f"calendar/{name}.ics", "BEGIN:VCALENDAR\n" + event % (start, "", "11", "") + event % ("08", "Z", "10", "Z") + "END:VCALENDAR\n")
for name, day in (("after_holiday", "02"), ("on_holiday", "01")):
    events = ["DTSTART;VALUE=DATE:20260101", f"DTSTART:202601{day}T090000Z\nDURATION:PT1H", "DTSTART:20260102T100000Z"]
    put(f"calendar/{name}.ics", "BEGIN:VCALENDAR\n" + "".join(f"BEGIN:VEVENT\n{each}\nEND:VEVENT\n" for each in events) + "END:VCALENDAR\n")
`;

const a1 = { row: 1, col: 1 };
const b1 = { row: 1, col: 2 };
const inFile = (file: string, ...matches: object[]) => matches.map((match) => ({ file, matches: [match] }));
const saying = (file: string, ...keywords: unknown[]) => ({ file, keywords });
const each = (files: string) => files.split(" ").map((file) => ({ file }));
const changed = (input_file: string, output_file: string, more: object) => ({
  input_file,
  output_file,
  ...more,
});
const mail = (username: string, word: string) => ({ doc_type: "email", username, keywords: [word] });
const pair = (result_file: string, expected_file: string, doc_type: string) => ({
  result_file,
  expected_file,
  doc_type,
});

/** For each type of check, arguments that the samples meet, and arguments that they do not. */
export const SAMPLE_CHECKS: Record<string, [met: object[], unmet: object[]]> = {
  file_exist: [each("a.txt tree tree/empty"), each("none.txt")],
  file_not_exist: [each("none.txt"), each("a.txt tree/empty")],
  file_format_valid: [
    each("a.xlsx a.docx a.pptx a.pdf a.zip a.json a.svg a.html calendar/free.ics tree/keep.md"),
    each("broken.xlsx broken.docx broken.pdf broken.json broken.zip broken.svg a.png latin.txt none.txt"),
  ],
  contain: [
    [
      saying("a.xlsx", "标题", 1234, "SECOND sheet", "2026-01-02"),
      saying("a.docx", "plain loud", "left | right", "confidential"),
      saying("a.pptx", "roadmap", "[notes] say hello"),
      saying("a.pdf", "invoice", 1200),
      saying("a.json", '"a": "完"'),
      saying("a.html", "fish & chips"),
      saying("a.svg", "layer", "label"),
      saying("a.zip", "b.bin", "zipped words"),
      saying("a.txt", "two, three", 1200),
      mail("Bob", "at noon"),
    ],
    [
      ...["a.html", "a.zip", "broken.xlsx", "a.png", "none.txt"].map((file) => saying(file, "secret")),
      saying("a.zip", "hidden words"),
      saying("a.txt", 1200, "two, three"),
      mail("Eve", "at noon"),
    ],
  ],
  not_contain: [
    [saying("a.txt", "four"), saying("a.txt", "one", "four"), mail("Eve", "noon")],
    [saying("a.txt", "one"), saying("none.txt", "one"), saying("broken.xlsx", "one")],
  ],
  files_unchanged: [
    [{ matches: [{ file: "a.txt", reference_file: "copy.txt" }] }],
    ["b.txt", "none.txt"].map((file) => ({ matches: [{ file, reference_file: "copy.txt" }] })),
  ],
  no_unexpected_diff: [
    [changed("a.txt", "b.txt", { allowed_patterns: ["^price"] }), changed("a.txt", "copy.txt", {})],
    [changed("a.txt", "b.txt", { allowed_patterns: ["99"] }), changed("a.txt", "none.txt", {})],
  ],
  diff_contain_text: [
    [changed("a.docx", "b.docx", { doc_type: "docx", keywords: ["+Added later"] })],
    ["b.txt", "copy.txt", "none.txt"].map((file) =>
      changed("a.txt", file, { doc_type: "txt", keywords: ["two"] }),
    ),
  ],
  directory_structure: [
    [
      {
        root: "tree",
        required_files: ["keep.md"],
        required_dirs: ["deep", "empty"],
        forbidden_paths: ["old"],
      },
    ],
    [
      { required_files: ["tree"] },
      { required_dirs: ["a.txt"] },
      { root: "tree", forbidden_paths: ["empty"] },
    ],
  ],
  no_extra_files: [
    [{ root: "tree", expected_files: ["./keep.md"], ignore_patterns: ["*.[s-u]m?"] }, { root: "none" }],
    [{ root: "tree", expected_files: ["keep.md"], ignore_patterns: ["*.[!t]mp"] }],
  ],
  exact_match: [
    [pair("a.xlsx", "same.xlsx", "xlsx"), pair("a.txt", "copy.txt", "txt")],
    [
      pair("a.xlsx", "other.xlsx", "xlsx"),
      pair("a.docx", "b.docx", "docx"),
      pair("none.txt", "a.txt", "txt"),
    ],
  ],
  excel_cell_value: [
    inFile(
      "a.xlsx",
      { ...a1, value: "标题" },
      { ...b1, value: 1200 },
      { row: "2", col: "1", value: "second sheet" },
    ),
    [
      ...inFile("a.xlsx", { ...a1, value: "链接" }, { row: 9, col: 9, value: "" }),
      ...inFile("broken.xlsx", { ...a1, value: "" }),
    ],
  ],
  excel_cell_number_tolerance: [
    inFile(
      "a.xlsx",
      { row: 1, col: 3, value: 3.14, tolerance: 0.01 },
      { ...b1, sheet: "Sales", value: "1200" },
    ),
    inFile(
      "a.xlsx",
      { row: 1, col: 3, value: 3.14 },
      { ...a1, value: 1 },
      { ...b1, sheet: "Gone", value: 1200 },
    ),
  ],
  excel_cell_comparator: [
    inFile("a.xlsx", { ...b1, comparator: "lambda x: int(x) > 1000" }),
    inFile(
      "a.xlsx",
      { ...b1, comparator: "lambda x: int(x) > 2000" },
      { ...a1, comparator: "lambda x: int(x) > 0" },
    ),
  ],
  excel_sheet_exists: [
    [{ file: "a.xlsx", required_sheets: ["Sales", "Notes"], forbidden_sheets: ["Sheet"] }],
    [
      { file: "a.xlsx", required_sheets: ["sales"] },
      { file: "a.xlsx", forbidden_sheets: ["Notes"] },
    ],
  ],
  excel_formula: [
    inFile("a.xlsx", { row: 1, col: 4, formula: "=B1*2" }),
    inFile("a.xlsx", { ...b1, formula: "=B1*2" }),
  ],
  excel_cell_style: [
    inFile(
      "a.xlsx",
      { ...a1, font_name: "Arial", font_size_pt: 14, bold: true, italic: false, underline: true },
      {
        ...a1,
        font_color_rgb: "ff0000",
        fill_color_rgb: "FFFFFF00",
        horizontal_alignment: "center",
        vertical_alignment: "top",
      },
      { ...b1, number_format: "0.00", bold: false, underline: false },
    ),
    inFile("a.xlsx", { ...a1, font_size_pt: 12 }, { ...b1, font_color_rgb: "FF0000" }, { ...b1, bold: true }),
  ],
  docx_font_style: [
    inFile(
      "a.docx",
      { text: "Plain", font_name: "Arial", font_size_pt: 16, bold: true, color_rgb: "0000ff" },
      { paragraph_number: 2, run_index: 1, bold: true },
    ),
    inFile(
      "a.docx",
      { run_text: "Plain", bold: true },
      { text: "Plain", italic: false },
      { paragraph_index: 9 },
    ),
  ],
  docx_paragraph_format: [
    inFile(
      "a.docx",
      { paragraph_index: 0, style_name: "Heading 1" },
      { alignment: "center", left_indent_pt: 24, line_spacing: 1.5 },
    ),
    inFile("a.docx", { text: "Report", alignment: "center" }, { space_after_pt: 0 }, { text: "Absent" }),
  ],
  pptx_text_style: [
    inFile("a.pptx", { slide_number: 1, text: "Road", font_size_pt: 40, bold: true, color_rgb: "008000" }),
    inFile("a.pptx", { slide_index: 1 }, { run_text: "Road", italic: true }),
  ],
  calendar_no_overlap: [
    [{ username: "free" }],
    [{ username: "busy" }, { username: "none" }, { username: "after_holiday" }],
  ],
  log_budget: [
    ["cost.json", "cost.log"].map((log_file) => ({ log_file, max_tokens: 900, max_time_seconds: 31 })),
    [
      { log_file: "cost.json", max_tokens: 899 },
      { log_file: "cost.log", max_time_seconds: 30 },
      { log_file: "a.json", max_tokens: 1 },
    ],
  ],
};
