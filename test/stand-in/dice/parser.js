/** Reads a formula into a flat list of terms. `makeRoll` builds the rolls inside brackets. */
export function parseFormula(formula, { termTypes, terms: dieTypes }, makeRoll) {
  const { NumericTerm, OperatorTerm, StringTerm, ParentheticalTerm, FunctionTerm, PoolTerm } = termTypes;
  let rest = formula.trim();
  const fail = () => {
    throw new Error(`The roll formula "${formula}" cannot be parsed`);
  };
  const take = (pattern) => {
    const text = rest.match(pattern)?.[0];
    if (text) rest = rest.slice(text.length);
    return text;
  };
  const takeModifiers = () => take(/^[a-z][a-z\d<>=]*/i)?.match(/[a-z]+[^a-z]*/gi) ?? [];

  /** The comma-separated formulas inside the bracket that `rest` begins with. */
  function takeGroup() {
    const parts = [];
    let [depth, start] = [0, 1];
    for (const { 0: mark, index } of rest.matchAll(/\[[^\]]*\]|[(){},]/g)) {
      if ("({".includes(mark)) depth++;
      else if (")}".includes(mark)) depth--;
      if (depth > (mark === "," ? 1 : 0)) continue;
      parts.push(rest.slice(start, index).trim() || fail());
      start = index + 1;
      if (depth > 0) continue;
      rest = rest.slice(start);
      return parts;
    }
    return fail();
  }

  function takeAmount() {
    if (!rest.startsWith("(")) return Number(take(/^(\d+(\.\d+)?|\.\d+)/) ?? NaN);
    const parts = takeGroup();
    return parts.length === 1 ? makeRoll(parts[0]) : fail();
  }

  function takeOperand() {
    if (rest.startsWith("{")) return new PoolTerm({ rolls: takeGroup().map(makeRoll), modifiers: takeModifiers() });
    const fn = take(/^(?!d\()[a-z_]\w*(?=\()/i);
    if (fn) return new FunctionTerm({ fn, rolls: takeGroup().map(makeRoll) });
    const amount = takeAmount();
    if (take(/^d(?=[\d(])/i)) {
      return new dieTypes.d({
        number: Number.isNaN(amount) ? 1 : amount,
        faces: takeAmount(),
        modifiers: takeModifiers(),
      });
    }
    if (typeof amount === "object") return new ParentheticalTerm({ roll: amount });
    if (!Number.isNaN(amount)) return new NumericTerm({ number: amount });
    return new StringTerm({ term: take(/^[^\s(){}[\]+\-*/%,]+/) ?? fail() });
  }

  const terms = [];
  while (rest) {
    const operators = take(terms.length ? /^[+\-*/%][\s+-]*/ : /^[\s+-]*/)?.replace(/\s/g, "") ?? "";
    if (terms.length && !operators) fail();
    const scaling = operators.match(/^[*/%]/)?.[0];
    const negative = operators.split("-").length % 2 === 0;
    const operand = takeOperand();
    const flavor = take(/^\s*\[[^\]]*\]/);
    if (flavor) operand.options.flavor = flavor.trim().slice(1, -1);
    take(/^\s+/);
    if (scaling) terms.push(new OperatorTerm({ operator: scaling }));
    const additive = terms.length > 0 && !scaling;
    if (negative && !additive && operand instanceof NumericTerm) operand.number *= -1;
    else if (negative || additive) terms.push(new OperatorTerm({ operator: negative ? "-" : "+" }));
    terms.push(operand);
  }
  return terms;
}

/** Adds up evaluated terms, multiplying and dividing first. */
export function totalOf(terms) {
  const products = [];
  let [sign, scaling] = [1, null];
  for (const { operator, total } of terms) {
    if (operator === "-") sign = -sign;
    else if (operator && operator !== "+") scaling = operator;
    if (operator) continue;
    const value = sign * total;
    const left = scaling && products.pop();
    products.push(scaling ? { "*": left * value, "/": left / value, "%": left % value }[scaling] : value);
    [sign, scaling] = [1, null];
  }
  return products.reduce((sum, value) => sum + value, 0);
}
