package io.github.retick.format.internal;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Puts Jackson's errors in words for someone who has a file to mend, and no Jackson feature to turn on. */
public final class JsonProblems {
    private JsonProblems() {}

    public static String describe(Exception problem, JsonParser parser, Budget budget) {
        for (Throwable cause = problem; cause != null; cause = cause.getCause()) {
            if (cause instanceof BadInput) {
                return String.valueOf(cause.getMessage());
            }
            if (cause instanceof StreamConstraintsException limit) {
                return overLimit(limit.getOriginalMessage(), budget);
            }
            if (cause instanceof JsonParseException syntax) {
                return notJson(syntax.getOriginalMessage());
            }
        }
        if (problem instanceof UnrecognizedPropertyException unknown) {
            Collection<Object> known = unknown.getKnownPropertyIds();
            return String.valueOf(
                    BadInput.unknownField(unknown.getPropertyName(), known == null ? Collections.emptyList() : known)
                            .getMessage());
        }
        if (problem instanceof ValueInstantiationException refused && refused.getCause() != null) {
            return refusal(refused.getType().getRawClass(), refused.getCause());
        }
        if (problem instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            try {
                return String.valueOf(JsonValues.expected(wanted(mismatch.getTargetType()), parser)
                        .getMessage());
            } catch (IOException unreadable) {
                return describe(unreadable, parser, budget);
            }
        }
        return problem instanceof JsonProcessingException other
                ? String.valueOf(other.getOriginalMessage())
                : String.valueOf(problem.getMessage());
    }

    /** For a constructor that threw. */
    public static String refusal(Class<?> type, Throwable cause) {
        return type.getSimpleName() + " refuses these values: " + cause;
    }

    private static String wanted(Class<?> type) {
        Object[] constants = type.getEnumConstants();
        if (constants != null) {
            List<String> names = new ArrayList<>();
            for (Object constant : constants) {
                names.add(((Enum<?>) constant).name());
            }
            return "one of " + BadInput.list(names);
        }
        return Collection.class.isAssignableFrom(type) ? "an array" : "a value of type " + type.getSimpleName();
    }

    private static String overLimit(String message, Budget budget) {
        if (message.contains("nesting depth")) {
            return String.valueOf(budget.deepNesting().getMessage());
        }
        return message.startsWith("String")
                ? String.valueOf(budget.longString().getMessage())
                : "a key or a number is too long: " + message.replaceAll(", from `.*`", "");
    }

    private static String notJson(String message) {
        if (message.contains("Invalid UTF-8")) {
            return "the text is not in UTF-8 or UTF-16; save it as UTF-8";
        }
        String plain = message.replaceAll(
                "(?s)(: enable `| \\(not recognized as one| \\(for \\w+ starting| \\(consider).*", "");
        return "this is not valid JSON: " + plain.replaceAll("\\p{Cc}", "?");
    }
}
