# Stops at a sanitizer's finding, and after any fault selects the user's frame, not a library's.
# It is given `own_files`, and `blamed_lines`: pairs of a file and a line, where a finding is sought.
set confirm off
set width unlimited
set print thread-events off

python
def own_frame():
    """The innermost frame in one of the user's files, with its file and line."""
    frame = gdb.newest_frame()
    while frame:
        place = frame.find_sal()
        if place.symtab and place.symtab.fullname() in own_files:
            return frame, (place.symtab.fullname(), place.line)
        frame = frame.older()
    return None, None


class Finding(gdb.Breakpoint):
    def stop(self):
        """Passes over the harmless findings that may come before the one that is sought."""
        return not blamed_lines or own_frame()[1] in blamed_lines


def on_stop(event):
    findings = [each for each in getattr(event, "breakpoints", ()) if isinstance(each, Finding)]
    frame = (findings or isinstance(event, gdb.SignalEvent)) and own_frame()[0]
    if frame and frame != gdb.newest_frame():
        frame.select()
        gdb.execute("frame")


def on_library(event):
    """Both sanitizers call this function once they have printed a finding."""
    if "san.so" in event.new_objfile.filename:
        gdb.events.new_objfile.disconnect(on_library)
        Finding("__sanitizer_report_error_summary", internal=True).silent = True


gdb.events.stop.connect(on_stop)
gdb.events.new_objfile.connect(on_library)
end
