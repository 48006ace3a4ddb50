/** Python for the checks of what a file says. Each is named for its type, and raises `Failed` to fail. */
export const CONTENT_CHECKS = String.raw`
def is_number(word):
    try:
        return float(word) is not None
    except ValueError:
        return False

def keywords_missing(args):
    is_mail = args.get("doc_type") == "email"
    text = (mail_text(args["username"]) if is_mail else text_of(args["file"], args)).lower()
    missing, bare = [], text.replace(",", "")
    for word in (str(word).lower() for word in args["keywords"]):
        # 1200 is found in "1,200". DuMateBench goes on without commas for the keywords that follow, too.
        if is_number(word) and not args.get("strict"):
            text = bare
        if word not in (bare if is_number(word) else text):
            missing.append(word)
    return missing

@check
def contain(args):
    missing = keywords_missing(args)
    need(not missing, f"Not found: {shown(missing)}.")

@check
def not_contain(args):
    missing = keywords_missing(args)
    found = [word for word in args["keywords"] if str(word).lower() not in missing]
    need(not found if args.get("strict") else missing, f"Found: {shown(found)}.")

def zip_holds(path, member):
    with zipfile.ZipFile(path) as archive:
        return member in archive.namelist() if member else archive.testzip() is None

def opens_as_workbook(path):
    import openpyxl
    openpyxl.load_workbook(path, read_only=True).close()

# Each raises, or gives False, for a file that is not valid.
FORMATS = {
    **dict.fromkeys("txt md csv tsv yaml yml py js ts java html htm xml".split(), lambda path: path.read_text("utf-8")),
    "json": json_text,
    "xlsx": opens_as_workbook,
    "docx": lambda path: zip_holds(path, "word/document.xml"),
    "pptx": lambda path: zip_holds(path, "ppt/presentation.xml"),
    "zip": lambda path: zip_holds(path, None),
    "pdf": lambda path: path.read_bytes()[:4] == b"%PDF",
    "svg": ElementTree.parse,
    "ics": lambda path: all(f"{edge}:VCALENDAR" in plain(path) for edge in ("BEGIN", "END")),
}

@check
def file_format_valid(args):
    path, kind = existing(args["file"]), kind_of(args["file"], args)
    need_support(kind in FORMATS, args, f"No check can tell whether a .{kind} file is valid.")
    need(FORMATS[kind](path) is not False, f"{path} is not a valid .{kind} file.")

@check
def exact_match(args):
    def content(name):
        if kind_of(name, args) != "xlsx":
            return text_of(name, args)
        cells = (cell for row in workbook(name).active.iter_rows() for cell in row)
        return {cell.coordinate: cell.value for cell in cells if cell.value is not None}
    result = args["result_file"]
    need(content(result) == content(args["expected_file"]), f"{result} is not as expected.")

@check
def diff_contain_text(args):
    before, after = (text_of(args[name], args).split("\n") for name in ("input_file", "output_file"))
    need(before != after, "Nothing changed.")
    changes = "\n".join(difflib.unified_diff(before, after, n=0))
    missing = [word for word in args["keywords"] if str(word) not in changes]
    need(not missing, f"Not among the changes: {shown(missing)}.")

@check
def no_unexpected_diff(args):
    allowed = [written(re.compile, pattern) for pattern in args.get("allowed_patterns", [])]
    before, after = (plain(existing(args[name])).splitlines() for name in ("input_file", "output_file"))
    for line in list(difflib.unified_diff(before, after, n=0))[2:]:
        # DuMateBench takes any such line for one of the diff's own headings.
        is_heading = line.startswith("@@" if args.get("strict") else ("@@", "+++", "---"))
        need(is_heading or any(one.search(line[1:]) for one in allowed), f"Not allowed: {line}")

@check
def calendar_no_overlap(args):
    import icalendar
    def moment(time):
        if not isinstance(time, datetime.datetime):
            need(args.get("strict"), "An event has a date and no time.")
            time = datetime.datetime.combine(time, datetime.time())
        return time if time.tzinfo else time.replace(tzinfo=datetime.timezone.utc)
    # RFC 5545, section 3.6.1.
    def end(event):
        if "dtend" in event:
            return moment(event["dtend"].dt)
        need(args.get("strict"), f"{event.get('summary')} has no DTEND.")
        start = event["dtstart"].dt
        usual = datetime.timedelta(days=0 if isinstance(start, datetime.datetime) else 1)
        return moment(start) + (event["duration"].dt if "duration" in event else usual)
    calendar = icalendar.Calendar.from_ical(existing(f"calendar/{args['username']}.ics").read_bytes())
    events = sorted(calendar.walk("VEVENT"), key=lambda event: moment(event["dtstart"].dt))
    for first, second in zip(events, events[1:]):
        fits = end(first) <= moment(second["dtstart"].dt)
        need(fits, f"{first.get('summary')} overlaps {second.get('summary')}.")

BUDGETS = {
    "max_tokens": (("total_tokens", "tokens"), r"tokens?"),
    "max_time_seconds": (("elapsed_seconds", "time_seconds"), r"(?:time|elapsed)"),
}

@check
def log_budget(args):
    text = plain(existing(args["log_file"]))
    def spent(fields, label):
        try:
            record = json.loads(text)
        except ValueError:
            return re.findall(label + r"\D+(\d+(?:\.\d+)?)", text, re.I)
        return [record[field] for field in fields if isinstance(record, dict) and record.get(field) is not None]
    for limit in BUDGETS.keys() & args.keys():
        figures = spent(*BUDGETS[limit])
        need(figures, f"The log has no figure for {limit}.")
        need(float(figures[0]) <= args[limit], f"{figures[0]} is over {limit}.")
`;
