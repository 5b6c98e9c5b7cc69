package inquest.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StackTracesTest {
    @Test
    void theLastCauseCountsAndASuppressedOneDoesNot() {
        assertThat(StackTraces.rootCause("""
                Aborting task
                org.apache.spark.SparkException: Task failed while writing rows.
                \tat a.B.c(B.scala:1)
                Caused by: java.io.IOException: write failed
                \tat a.B.c(B.scala:1)
                Caused by: java.io.IOException: No space left on device
                \t... 9 more
                \tSuppressed: java.lang.IllegalStateException: closed
                \t\tat a.B.c(B.scala:1)
                \tCaused by: java.lang.NullPointerException
                """)).contains("java.io.IOException: No space left on device");
    }

    @Test
    void theFirstOfChainedTracebacksCounts() {
        assertThat(StackTraces.rootCause("""
                Traceback (most recent call last):
                  File "a.py", line 1, in <module>
                    row["id"]
                KeyError: 'id'

                The above exception was the direct cause of the following exception:

                Traceback (most recent call last):
                  File "a.py", line 3, in <module>
                RuntimeError: bad row
                """)).contains("KeyError: 'id'");
    }

    @Test
    void py4jLeadsIntoTheJvmAndALostTaskToItsException() {
        assertThat(StackTraces.rootCause("""
                Traceback (most recent call last):
                  File "a.py", line 1, in <module>
                py4j.protocol.Py4JJavaError: An error occurred while calling o1.save.
                : org.apache.spark.SparkException: Job aborted due to stage failure: Task 0 in stage 1.0 failed 4 times, \
                most recent failure: Lost task 0.3 in stage 1.0 (TID 7) (10.0.0.1 executor 0): java.lang.OutOfMemoryError: Java heap space
                \tat a.B.c(B.scala:1)
                """)).contains("java.lang.OutOfMemoryError: Java heap space");
    }

    @Test
    void theJvmLeadsIntoAPythonWorker() {
        assertThat(StackTraces.rootCause("""
                org.apache.spark.SparkException: Job aborted.
                \tat a.B.c(B.scala:1)
                Caused by: org.apache.spark.api.python.PythonException: Traceback (most recent call last):
                  File "udf.py", line 2, in f
                ZeroDivisionError: division by zero

                \tat a.B.c(B.scala:1)
                """)).contains("ZeroDivisionError: division by zero");
    }

    @Test
    void aNotebooksColouredTracebackIsRead() {
        assertThat(StackTraces.rootCause("""
                \u001b[0;31mValueError\u001b[0m        Traceback (most recent call last)
                File \u001b[0;32m<command-1>, line 1\u001b[0m
                ----> 1 int("x")

                \u001b[0;31mValueError\u001b[0m: invalid literal
                """)).contains("ValueError: invalid literal");
    }

    @Test
    void anExceptionThatIsOnlyMentionedIsNoTrace() {
        assertThat(StackTraces.rootCause("Will retry on java.io.IOException: up to 3 times"))
                .isEmpty();
        assertThat(StackTraces.rootCause("Lost it: java.io.IOException: reset\n\tat a.B.c(B.java:1)"))
                .contains("java.io.IOException: reset");
    }
}
